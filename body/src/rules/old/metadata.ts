/** The names of an entity's metadata values. The game data has them only for recent versions. */
import { modernMobName } from '../mobs.ts'
import { atLeast, type Registry } from '../registry.ts'

const AGEING =
  /^(pig|cow|mooshroom|chicken|rabbit|ocelot|polar_bear|villager|turtle|panda|fox|bee|goat|hoglin|strider|axolotl|zombie(_villager)?|zombified_piglin|husk|drowned)$/

/** The values that the body reads, from the first that is not common to all mobs. */
const OWN: [RegExp, string[]][] = [
  [/^creeper$/, ['swell_dir']],
  [/^(slime|magma_cube)$/, ['size']],
  [/^sheep$/, ['baby', 'wool']],
  [/^(wolf|cat|parrot)$/, ['baby', 'flags', 'owneruuid']],
  [/horse$|llama$|^(donkey|mule)$/, ['baby', 'flags']],
  [AGEING, ['baby']],
]

/** From each version on: where a living thing's values start, and where those of a kind of mob do. */
const LAYOUTS: [string, number, number][] = [
  ['1.17', 8, 16],
  ['1.15', 7, 15],
  ['1.14', 7, 14],
  ['1.10', 6, 12],
]
const POSE = 6

const made = new WeakMap<object, string[]>()

/** `name` is the game data's. */
export function metadataKeys(registry: Registry, name: string): string[] {
  const data: (object & { metadataKeys?: string[] }) | undefined = registry.entitiesByName[name]
  if (!data) return []
  const known = data.metadataKeys ?? made.get(data)
  if (known) return known
  const [, living, first] = LAYOUTS.find(([version]) => atLeast(registry, version)) ?? LAYOUTS[LAYOUTS.length - 1]
  const own = OWN.find(([kinds]) => kinds.test(modernMobName(name)))?.[1] ?? []
  const keys = [...Array<string>(first).fill(''), ...own]
  keys[POSE] = 'pose'
  keys[living] = 'living_entity_flags'
  made.set(data, keys)
  return keys
}
