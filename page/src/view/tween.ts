/** Smooth motion between the poses that the body reports a few times a second. */
import { MathUtils, Vector3 } from 'three'
import { wrapYaw } from '../../../body/src/rules/geometry.ts'
import type { Pose } from '../../../body/src/watch/parts.ts'

/** Asks for a frame, and for more during the given seconds. Nothing is drawn unasked. */
export type Redraw = (seconds?: number) => void

/** In seconds, and never below 1. */
export const now = (): number => 1 + performance.now() / 1000

const [SHORTEST, LONGEST] = [0.35, 1.1]
/** Anything that went further than this was teleported. */
const LEAP = 16

export class Tween {
  readonly at = new Vector3()
  /** In the game's degrees. */
  yaw = 0
  pitch = 0
  /** The swing of the legs, from -1 to 1. */
  stride = 0
  private from = { at: new Vector3(), yaw: 0, pitch: 0 }
  private to: Pose
  private began = -Infinity
  private seconds = SHORTEST

  constructor(pose: Pose) {
    this.to = pose
    this.step(0)
  }

  get pose(): Pose {
    return this.to
  }

  /** Returns how long it will take, which is as long as this pose was in coming. */
  aim(pose: Pose): number {
    const time = now()
    this.step(time)
    const leapt = this.at.distanceTo(new Vector3(...pose.at)) > LEAP
    const waited = time - this.began
    this.seconds = waited > 2 * LONGEST ? SHORTEST : MathUtils.clamp(waited * 1.1, SHORTEST, LONGEST)
    this.from = { at: this.at.clone(), yaw: this.yaw, pitch: this.pitch }
    this.to = pose
    this.began = leapt ? -Infinity : time
    return this.seconds
  }

  step(time: number): void {
    const { from, to } = this
    const share = Math.min(1, (time - this.began) / this.seconds)
    this.at.lerpVectors(from.at, new Vector3(...to.at), share)
    this.yaw = from.yaw + wrapYaw(to.yaw - from.yaw) * share
    this.pitch = MathUtils.lerp(from.pitch, to.pitch, share)
    const speed = Math.hypot(to.at[0] - from.at.x, to.at[2] - from.at.z) / this.seconds
    this.stride = share < 1 ? Math.sin(time * 10) * Math.min(1, speed / 3) : 0
  }
}
