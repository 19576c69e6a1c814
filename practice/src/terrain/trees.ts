import { Vec3 } from 'vec3'
import { type State, stateOf } from '../data/blocks.ts'
import type { Random } from '../math/random.ts'

/** The blocks of an oak or a birch, relative to the foot of its trunk, logs first. */
export function treeBlocks(wood: string, random: Random): [Vec3, State][] {
  const height = random.int(0, 2) + (wood === 'birch' ? 5 : 4)
  const blocks: [Vec3, State][] = []
  for (let y = 0; y < height; y++) blocks.push([new Vec3(0, y, 0), stateOf(`${wood}_log`)])
  for (let y = height - 3; y <= height; y++) {
    const radius = y < height - 1 ? 2 : 1
    for (let x = -radius; x <= radius; x++)
      for (let z = -radius; z <= radius; z++) {
        const distance = Math.abs(x) + Math.abs(z) + (y === height ? 1 : 0)
        const corner = Math.abs(x) === radius && Math.abs(z) === radius
        if (distance === 0 || (corner && (y === height || random.chance(0.5)))) continue
        blocks.push([new Vec3(x, y, z), stateOf(`${wood}_leaves`, { distance })])
      }
  }
  return blocks
}
