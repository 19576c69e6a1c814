import type { Vec3 } from 'vec3'
import { keyOf } from '../math/geometry.ts'

const NONE: readonly Vec3[] = []

/** Cells waiting for a tick. A cell that is already waiting keeps its time. */
export class Agenda {
  readonly byTime = new Map<number, Vec3[]>()
  private readonly waiting = new Set<string>()

  add(pos: Vec3, time: number): void {
    if (this.waiting.has(keyOf(pos))) return
    this.waiting.add(keyOf(pos))
    const cells = this.byTime.get(time)
    if (cells) cells.push(pos)
    else this.byTime.set(time, [pos])
  }

  take(time: number): readonly Vec3[] {
    const cells = this.byTime.get(time) ?? NONE
    this.byTime.delete(time)
    for (const pos of cells) this.waiting.delete(keyOf(pos))
    return cells
  }

  clear(): void {
    this.byTime.clear()
    this.waiting.clear()
  }
}
