/** Which cells of a section are worth a look: exposed blocks, and the air that a body could stand or jump in. */
import type { Terrain } from '../game/terrain.ts'
import { Trait } from '../rules/block-traits.ts'
import { OPAQUE, type Optics } from '../rules/optics.ts'

const HEADROOM = 3
const NONE = new Uint16Array(0)
const scratch = new Uint16Array(4096)

export class Surfaces {
  private readonly terrain: Terrain
  private readonly effect: Uint8Array
  private readonly lists = new WeakMap<object, (Uint16Array | undefined)[]>()

  constructor(terrain: Terrain, optics: Optics) {
    this.terrain = terrain
    this.effect = optics.effect
    terrain.on('column', (sx, sz) => {
      for (const [dx, dz] of [
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ])
        this.listsOf(sx + dx, sz + dz)?.fill(undefined)
    })
    terrain.on('block', (x, y, z) => {
      for (const [dx, dy, dz] of [
        [1, 0, 0],
        [-1, 0, 0],
        [0, 0, 1],
        [0, 0, -1],
        [0, -1, 0],
        [0, HEADROOM, 0],
      ]) {
        const lists = this.listsOf((x + dx) >> 4, (z + dz) >> 4)
        const index = ((y + dy) >> 4) - terrain.bottom
        if (lists?.[index]) lists[index] = undefined
      }
    })
  }

  /** Cell indices. */
  of(sx: number, sy: number, sz: number): Uint16Array {
    const lists = this.listsOf(sx, sz)
    const index = sy - this.terrain.bottom
    if (!lists || index < 0 || index > this.terrain.height) return NONE
    lists[index] ??= this.find(sx, sy, sz)
    return lists[index]
  }

  private listsOf(sx: number, sz: number): (Uint16Array | undefined)[] | undefined {
    const column = this.terrain.column(sx, sz)
    if (column && !this.lists.has(column)) this.lists.set(column, Array(this.terrain.height + 1).fill(undefined))
    return column && this.lists.get(column)
  }

  private find(sx: number, sy: number, sz: number): Uint16Array {
    const { terrain, effect } = this
    const { traits } = terrain.blocks
    const cells = terrain.section(sx, sy, sz)
    const below = terrain.section(sx, sy - 1, sz)
    const above = terrain.section(sx, sy + 1, sz)
    const [west, east] = [terrain.section(sx - 1, sy, sz), terrain.section(sx + 1, sy, sz)]
    const [north, south] = [terrain.section(sx, sy, sz - 1), terrain.section(sx, sy, sz + 1)]
    let count = 0
    for (let i = 0; i < 4096; i++) {
      const state = cells[i]
      let wanted = false
      if (traits[state] & Trait.air) {
        for (let under = i - 256; !wanted && under >= i - HEADROOM * 256; under -= 256) {
          wanted = (traits[under >= 0 ? cells[under] : below[under + 4096]] & Trait.air) === 0
        }
      } else {
        const x = i & 15
        const z = i & 240
        wanted =
          effect[state] !== OPAQUE ||
          effect[i < 3840 ? cells[i + 256] : above[i - 3840]] !== OPAQUE ||
          effect[i >= 256 ? cells[i - 256] : below[i + 3840]] !== OPAQUE ||
          effect[x < 15 ? cells[i + 1] : east[i - 15]] !== OPAQUE ||
          effect[x > 0 ? cells[i - 1] : west[i + 15]] !== OPAQUE ||
          effect[z < 240 ? cells[i + 16] : south[i - 240]] !== OPAQUE ||
          effect[z > 0 ? cells[i - 16] : north[i + 240]] !== OPAQUE
      }
      if (wanted) scratch[count++] = i
    }
    return count === 0 ? NONE : scratch.slice(0, count)
  }
}
