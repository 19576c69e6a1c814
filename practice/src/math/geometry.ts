import { Vec3 } from 'vec3'

/** Faces in protocol order. The opposite of face `i` is `i ^ 1`. */
export const FACES = ['down', 'up', 'north', 'south', 'west', 'east'] as const
export type Face = (typeof FACES)[number]
/** Clockwise seen from above, from yaw 0. */
export const SIDES: readonly Face[] = ['south', 'west', 'north', 'east']

export const OFFSET: Record<Face, Vec3> = {
  down: new Vec3(0, -1, 0),
  up: new Vec3(0, 1, 0),
  north: new Vec3(0, 0, -1),
  south: new Vec3(0, 0, 1),
  west: new Vec3(-1, 0, 0),
  east: new Vec3(1, 0, 0),
}

export const RADIANS = Math.PI / 180

export const opposite = (face: Face): Face => FACES[FACES.indexOf(face) ^ 1]
export const clockwise = (side: Face): Face => SIDES[(SIDES.indexOf(side) + 1) % 4]
export const counterclockwise = (side: Face): Face => SIDES[(SIDES.indexOf(side) + 3) % 4]
export const isSide = (face: Face): boolean => face !== 'up' && face !== 'down'
export const axisOf = (face: Face): string => 'yzx'[FACES.indexOf(face) >> 1]
export const sideOfYaw = (yaw: number): Face => SIDES[Math.floor(yaw / 90 + 0.5) & 3]
export const step = (pos: Vec3, face: Face): Vec3 => pos.plus(OFFSET[face])
export const centre = (pos: Vec3): Vec3 => pos.offset(0.5, 0.5, 0.5)
export const keyOf = (pos: Vec3): string => `${pos.x},${pos.y},${pos.z}`
export const vec = (from: { x: number; y: number; z: number }): Vec3 => new Vec3(from.x, from.y, from.z)
export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value))
export const wrapDegrees = (angle: number): number => ((((angle + 180) % 360) + 360) % 360) - 180

export function lookVector(yaw: number, pitch: number): Vec3 {
  const level = Math.cos(pitch * RADIANS)
  return new Vec3(-Math.sin(yaw * RADIANS) * level, -Math.sin(pitch * RADIANS), Math.cos(yaw * RADIANS) * level)
}

export function anglesOf(direction: Vec3): { yaw: number; pitch: number } {
  return {
    yaw: Math.atan2(-direction.x, direction.z) / RADIANS,
    pitch: -Math.atan2(direction.y, Math.hypot(direction.x, direction.z)) / RADIANS,
  }
}

/** Least x, y and z, then greatest x, y and z. */
export type Box = readonly number[]

export function boxAt(feet: Vec3, width: number, height: number): Box {
  const half = width / 2
  return [feet.x - half, feet.y, feet.z - half, feet.x + half, feet.y + height, feet.z + half]
}

export const cellBox = ({ x, y, z }: Vec3): Box => [x, y, z, x + 1, y + 1, z + 1]

export function shift(box: Box, x: number, y: number, z: number): Box {
  return [box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z]
}

export function grow(box: Box, x: number, y = x, z = x): Box {
  return [box[0] - x, box[1] - y, box[2] - z, box[3] + x, box[4] + y, box[5] + z]
}

/** The space that a box sweeps on a move. */
export function stretch(box: Box, x: number, y: number, z: number): Box {
  return shift(grow(box, Math.abs(x) / 2, Math.abs(y) / 2, Math.abs(z) / 2), x / 2, y / 2, z / 2)
}

export function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[3] && a[3] > b[0] && a[1] < b[4] && a[4] > b[1] && a[2] < b[5] && a[5] > b[2]
}

export function distanceToBox({ x, y, z }: Vec3, box: Box): number {
  return Math.hypot(x - clamp(x, box[0], box[3]), y - clamp(y, box[1], box[4]), z - clamp(z, box[2], box[5]))
}

/** Where the segment from `from` along `delta` enters a box, as a share of its length. */
export function enterBox(from: Vec3, delta: Vec3, box: Box): { share: number; face: Face } | undefined {
  const origin = from.toArray()
  const along = delta.toArray()
  let [enter, leave, face] = [0, 1, 1]
  for (let axis = 0; axis < 3; axis++) {
    if (along[axis] === 0) {
      if (origin[axis] < box[axis] || origin[axis] > box[axis + 3]) return undefined
      continue
    }
    const low = (box[axis] - origin[axis]) / along[axis]
    const high = (box[axis + 3] - origin[axis]) / along[axis]
    if (Math.min(low, high) > enter) {
      enter = Math.min(low, high)
      face = [4, 0, 2][axis] + (along[axis] > 0 ? 0 : 1)
    }
    leave = Math.min(leave, Math.max(low, high))
  }
  return enter < leave ? { share: enter, face: FACES[face] } : undefined
}

/** Every cell from one corner to the other, both included. */
export function* cellsBetween(low: Vec3, high: Vec3): Generator<Vec3> {
  for (let z = low.z; z <= high.z; z++)
    for (let y = low.y; y <= high.y; y++) for (let x = low.x; x <= high.x; x++) yield new Vec3(x, y, z)
}

export function cellsIn(box: Box): Generator<Vec3> {
  return cellsBetween(new Vec3(box[0], box[1], box[2]).floor(), new Vec3(box[3], box[4], box[5]).floor())
}
