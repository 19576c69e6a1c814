import { Vec3 } from 'vec3'
import { stateOf } from '../data/blocks.ts'
import { Chunk, MIN_Y } from '../world/chunk.ts'
import type { Terrain } from './terrain.ts'

const LAYERS = ['bedrock', 'dirt', 'dirt', 'grass_block']

/** Vanilla's classic flat world. One chunk stands for all of it. */
export function flatTerrain(): Terrain {
  const chunk = new Chunk()
  for (let index = 0; index < LAYERS.length * 256; index++) chunk.set(index, stateOf(LAYERS[index >> 8]))
  chunk.shared = true
  return { kind: 'flat', generate: () => chunk, findSpawn: () => new Vec3(0, MIN_Y + LAYERS.length, 0) }
}
