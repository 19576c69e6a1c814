/** Which enchantments an item can take, and how a table chooses among them. */
import type { Random } from '../math/random.ts'
import type { Enchantments, Stack } from './items.ts'
import { data, enchantments, type LevelCost } from './registry.ts'

const TOOL_ENCHANTABILITY: Record<string, number> = {
  wooden: 15,
  stone: 5,
  copper: 13,
  iron: 14,
  golden: 22,
  diamond: 10,
  netherite: 15,
}
const ARMOUR_ENCHANTABILITY: Record<string, number> = {
  leather: 15,
  copper: 8,
  chainmail: 12,
  iron: 9,
  golden: 25,
  diamond: 10,
  netherite: 15,
  turtle: 9,
}

/** 0 for an item that a table does not take. */
export function enchantability({ name }: Stack): number {
  const [material] = name.split('_')
  if (/_(sword|pickaxe|axe|shovel|hoe|spear)$/.test(name)) return TOOL_ENCHANTABILITY[material]
  if (/_(helmet|chestplate|leggings|boots)$/.test(name)) return ARMOUR_ENCHANTABILITY[material]
  return name === 'mace' ? 15 : Number(/^(book|bow|crossbow|trident|fishing_rod)$/.test(name))
}

/** A table offers an enchantment only on its primary items. An anvil puts it on any that support it. */
export function suits(item: Stack, enchantment: string, atTable: boolean): boolean {
  const { supported_items = '', primary_items } = enchantments.get(enchantment) ?? {}
  const category = ((atTable && primary_items) || supported_items).replace('#minecraft:enchantable/', '')
  if (item.name === (atTable ? 'book' : 'enchanted_book')) return true
  if (category === 'chest_armor') return item.name.endsWith('_chestplate')
  return data.itemsByName[item.name].enchantCategories?.includes(category) ?? false
}

export const clash = (a: string, b: string): boolean => data.enchantmentsByName[a].exclude.includes(b)

/** The levels that a table asks for its three offers. */
export function tableCosts(shelves: number, random: Random): number[] {
  const base = () => random.int(1, 8) + (shelves >> 1) + random.int(0, shelves)
  const costs = [Math.max(1, Math.floor(base() / 3)), Math.floor((base() * 2) / 3) + 1, Math.max(base(), shelves * 2)]
  return costs.map((cost, row) => (cost > row ? cost : 0))
}

export function rollEnchantments(item: Stack, cost: number, random: Random): Enchantments {
  const bonus = () => random.int(0, enchantability(item) >> 2)
  let power = Math.max(1, Math.round((cost + 1 + bonus() + bonus()) * (1 + random.spread(0.15))))
  const at = ({ base, per_level_above_first }: LevelCost, level: number) => base + per_level_above_first * (level - 1)
  let options = [...enchantments].flatMap(([name, { max_level, min_cost, max_cost, weight }]) => {
    if (data.enchantmentsByName[name].treasureOnly || !suits(item, name, true)) return []
    const levels = Array.from({ length: max_level }, (_, i) => max_level - i)
    const level = levels.find((candidate) => power >= at(min_cost, candidate) && power <= at(max_cost, candidate))
    return level ? { name, level, weight } : []
  })
  const chosen: [string, number][] = []
  while (options.length > 0) {
    const { name, level } = random.weighted(options, ({ weight }) => weight)
    chosen.push([name, level])
    options = options.filter((option) => option.name !== name && !clash(name, option.name))
    if (random.int(0, 49) > power) break
    power >>= 1
  }
  if (item.name === 'book' && chosen.length > 1) chosen.splice(random.int(0, chosen.length - 1), 1)
  return Object.fromEntries(chosen)
}
