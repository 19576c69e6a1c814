/**
 * An open trapdoor over a ladder that faces the same way is climbed like one. prismarine-physics has the rule only up
 * to 1.20, and only for some woods.
 */
import { Trait } from '../../rules/block-traits.ts'
import type { Vec } from '../../rules/geometry.ts'
import type { Terrain } from '../terrain.ts'

export function isTrapdoorRung(terrain: Terrain, state: number, { x, y, z }: Vec): boolean {
  const { blocks } = terrain
  if (!blocks.is(state, Trait.open) || !blocks.name(state).endsWith('_trapdoor')) return false
  const below = terrain.get(x, y - 1, z)
  return blocks.name(below) === 'ladder' && blocks.properties(below).facing === blocks.properties(state).facing
}
