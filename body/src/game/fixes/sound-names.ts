/**
 * The game data numbers sounds from 1 on some versions and from 0 on others, while the wire always counts from 0, so
 * mineflayer names the sound next to the one played. Some versions have only another version's list.
 */
import type { Registry } from '../../rules/registry.ts'

/** Versions whose list in the game data is not their own. Their numbered sounds stay unnamed rather than misnamed. */
const BORROWED = /^1\.(16\.[2-5]|19\.[34]|20\.[56])$/

/** Sound names by their number on the wire. */
export function soundNames(registry: Registry): string[] {
  if (BORROWED.test(registry.version.minecraftVersion ?? '')) return []
  const sounds = (registry as unknown as { soundsArray?: { id: number; name: string }[] }).soundsArray ?? []
  return sounds.toSorted((a, b) => a.id - b.id).map(({ name }) => name)
}
