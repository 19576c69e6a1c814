/** The air that the body shares: what it could hear or sense a mob through, around a corner. */
import type { Terrain } from '../game/terrain.ts'
import type { SeenCells } from '../knowledge/seen.ts'
import { Trait } from '../rules/block-traits.ts'
import { FACES, type Vec } from '../rules/geometry.ts'

export const SHARED_RANGE = 20
/** The longest way round that still counts, in steps from cell to cell. */
const LONGEST_WAY = 28
const SIDE = 2 * LONGEST_WAY + 1
const reached = new Uint8Array(SIDE ** 3)

/**
 * Floods from the head at the height of a walker, through air that has been seen or is sunlit. Open sky alone
 * joins nothing, so high walls hide what is behind them, roof or no roof. The answer holds until the next flood.
 */
export function floodSharedAir(terrain: Terrain, seen: SeenCells, head: Vec): (cell: Vec) => boolean {
  const { blocks } = terrain
  const closed = Trait.solid | Trait.water | Trait.lava | Trait.unknown
  const indexOf = (x: number, y: number, z: number): number =>
    ((y - head.y + LONGEST_WAY) * SIDE + z - head.z + LONGEST_WAY) * SIDE + x - head.x + LONGEST_WAY
  const passable = (state: number): boolean =>
    !blocks.is(state, closed) || (blocks.is(state, Trait.open) && !blocks.is(state, Trait.cube))
  const nearGround = (x: number, y: number, z: number): boolean =>
    blocks.is(terrain.get(x, y - 1, z), closed) || blocks.is(terrain.get(x, y - 2, z), closed)
  const known = (x: number, y: number, z: number): boolean =>
    passable(seen.get(x, y, z)) || terrain.light('sky', x, y, z) === 15
  reached.fill(0)
  reached[indexOf(head.x, head.y, head.z)] = 1
  let edge = [head.x, head.y, head.z]
  for (let steps = 0; steps < LONGEST_WAY && edge.length > 0; steps++) {
    const next: number[] = []
    for (let i = 0; i < edge.length; i += 3) {
      for (const face of FACES) {
        const [x, y, z] = [edge[i] + face.x, edge[i + 1] + face.y, edge[i + 2] + face.z]
        const index = indexOf(x, y, z)
        if (reached[index] !== 0) continue
        const joined = passable(terrain.get(x, y, z)) && nearGround(x, y, z) && known(x, y, z)
        reached[index] = joined ? 1 : 2
        if (joined) next.push(x, y, z)
      }
    }
    edge = next
  }
  return ({ x, y, z }) =>
    Math.max(Math.abs(x - head.x), Math.abs(y - head.y), Math.abs(z - head.z)) <= LONGEST_WAY &&
    reached[indexOf(x, y, z)] === 1
}
