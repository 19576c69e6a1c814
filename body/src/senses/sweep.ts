/**
 * Takes in the surroundings. A sweep records every visible cell that is worth a look and nothing else, so its result
 * does not depend on the order of its work, and a second sweep from the same spot changes nothing.
 */
import type { Terrain } from '../game/terrain.ts'
import type { SeenCells } from '../knowledge/seen.ts'
import { Trait } from '../rules/block-traits.ts'
import { cellOf } from '../rules/geometry.ts'
import { type NearSection, sectionsAround } from '../rules/scan.ts'
import type { Sight } from './sight.ts'
import type { Surfaces } from './surfaces.ts'

/** All air this near is looked at, so that the hands can tell what is in their way. */
const ARM_ROOM = 5

export class Sweep {
  private readonly terrain: Terrain
  private readonly surfaces: Surfaces
  private readonly sight: Sight

  constructor(terrain: Terrain, surfaces: Surfaces, sight: Sight) {
    this.terrain = terrain
    this.surfaces = surfaces
    this.sight = sight
  }

  /** Yields after each section. */
  *run(seen: SeenCells, radius: number): Generator<void, void> {
    this.airAround(seen)
    for (const section of sectionsAround(this.sight.eye, radius)) {
      this.lookOver(seen, section, radius)
      yield
    }
  }

  private airAround(seen: SeenCells): void {
    const { terrain, sight } = this
    const head = cellOf(sight.eye)
    for (let y = head.y - ARM_ROOM; y <= head.y + ARM_ROOM; y++) {
      for (let z = head.z - ARM_ROOM; z <= head.z + ARM_ROOM; z++) {
        for (let x = head.x - ARM_ROOM; x <= head.x + ARM_ROOM; x++) {
          const state = terrain.get(x, y, z)
          if (terrain.blocks.is(state, Trait.air) && seen.get(x, y, z) !== state && sight.visible(x, y, z))
            seen.record(x, y, z, state)
        }
      }
    }
  }

  private lookOver(seen: SeenCells, { sx, sy, sz }: NearSection, radius: number): void {
    const { terrain, sight } = this
    const { unknown, traits } = terrain.blocks
    const real = terrain.section(sx, sy, sz)
    const known = seen.section(sx, sy, sz)
    const { eye } = sight
    const limit = radius * radius
    const look = (i: number): void => {
      const x = sx * 16 + (i & 15)
      const y = sy * 16 + (i >> 8)
      const z = sz * 16 + ((i >> 4) & 15)
      const near = (x + 0.5 - eye.x) ** 2 + (y + 0.5 - eye.y) ** 2 + (z + 0.5 - eye.z) ** 2 <= limit
      if (!near) return
      // Open air is kept only over ground that is visible too. Otherwise its being kept would tell of what is under it.
      if (known[i] === unknown && traits[real[i]] & Trait.air && !this.overVisibleGround(x, y, z)) return
      if (sight.visible(x, y, z)) seen.record(x, y, z, real[i])
    }
    if (seen.hasSection(sx, sy, sz)) {
      for (let i = 0; i < 4096; i++) if (known[i] !== real[i] && known[i] !== unknown) look(i)
    }
    const list = this.surfaces.of(sx, sy, sz)
    for (let n = 0; n < list.length; n++) if (known[list[n]] === unknown) look(list[n])
  }

  private overVisibleGround(x: number, y: number, z: number): boolean {
    const { terrain } = this
    let ground = y - 1
    while (terrain.blocks.is(terrain.get(x, ground, z), Trait.air)) ground--
    return this.sight.visible(x, ground, z)
  }
}
