import type { Vec3 } from 'vec3'
import type { Chunk } from '../world/chunk.ts'

/** Where untouched chunks come from. */
export interface Terrain {
  readonly kind: 'flat' | 'generated' | 'loaded'
  /** The same chunk every time it is asked for, or nothing where the world has none. */
  generate(cx: number, cz: number): Chunk | undefined
  /** The cell that a new player's feet are in. */
  findSpawn(): Vec3
}

export const SEA_LEVEL = 63
