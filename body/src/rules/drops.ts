/** What a block leaves when it is dug with the right tool. */
import type { BlockKind } from './blocks.ts'
import type { Items } from './items.ts'

/** Where the game data lists nothing, or what only shears or Silk Touch would get. */
const DROPS: [RegExp, string[]][] = [
  [/^(short_grass|tall_grass|fern|large_fern)$/, ['wheat_seeds']],
  [/^gravel$/, ['gravel', 'flint']],
  [/^wheat$/, ['wheat', 'wheat_seeds']],
  [/^beetroots$/, ['beetroot', 'beetroot_seeds']],
  [/^carrots$/, ['carrot']],
  [/^potatoes$/, ['potato']],
  [/^\w+_bed$/, ['$&']],
  [/^snow$/, ['snowball']],
  [/^(dark_)?oak_leaves$/, ['$1oak_sapling', 'apple']],
  [/^(\w+)_leaves$/, ['$1_sapling']],
  [/glass(_pane)?$|ice$/, []],
]

export function dropsOf(kind: BlockKind, items: Items): string[] {
  const special = DROPS.find(([pattern]) => pattern.test(kind.name))
  if (special) return special[1].map((drop) => kind.name.replace(special[0], drop)).filter((name) => items.has(name))
  return (kind.data?.drops ?? []).map((entry) => {
    const drop = typeof entry === 'number' ? entry : entry.drop
    return typeof drop === 'number' ? items.name(drop) : items.name(drop.id, drop.metadata)
  })
}

/** Blocks that tunnels, stairs and escapes may dig without getting the drop. */
export const isCommon = (name: string): boolean =>
  /^(stone|cobblestone|deepslate|cobbled_deepslate|granite|diorite|andesite|tuff|calcite|dripstone_block|(red_)?sandstone|netherrack|basalt|blackstone|snow|snow_block)$|terracotta$/.test(
    name,
  )

/** Ground as the world makes it, rather than something that was built with. */
export const isEarth = (name: string): boolean =>
  (isCommon(name) && !name.startsWith('cobble')) ||
  /^(dirt|grass_block|coarse_dirt|podzol|rooted_dirt|clay|gravel|(red_)?sand)$/.test(name)

/** What a tunnel meets where nobody has built. */
export const isWild = (name: string): boolean =>
  (isEarth(name) && !name.endsWith('glazed_terracotta')) ||
  /_(ore|leaves)$|^(mud|moss_block|mycelium|(packed_)?ice|magma_block|smooth_basalt|sculk|pointed_dripstone)$/.test(
    name,
  )

/** False for blocks whose drop is a matter of luck. */
export const alwaysDrops = (name: string): boolean => !/_leaves$|_grass$|fern$/.test(name)
