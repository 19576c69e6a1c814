/** The figures of tools, weapons and armour. */
import type { Random } from '../math/random.ts'
import { durability, type Held, levelOf, type Stack } from './items.ts'

/** In the order of the equipment packet. */
export const EQUIPMENT = ['mainhand', 'offhand', 'feet', 'legs', 'chest', 'head'] as const
export type EquipmentSlot = (typeof EQUIPMENT)[number]
export type Hand = 'mainhand' | 'offhand'
export const ARMOUR_SLOTS = EQUIPMENT.slice(2)

const PIECES = ['boots', 'leggings', 'chestplate', 'helmet']
/** Points from feet to head, then toughness. */
const ARMOUR: Record<string, number[]> = {
  leather: [1, 2, 3, 1, 0],
  copper: [1, 3, 4, 2, 0],
  golden: [1, 3, 5, 2, 0],
  chainmail: [1, 4, 5, 2, 0],
  iron: [2, 5, 6, 2, 0],
  turtle: [0, 0, 0, 2, 0],
  diamond: [3, 6, 8, 3, 2],
  netherite: [3, 6, 8, 3, 3],
}

export function armourOf(item: Held): { points: number; toughness: number } {
  const [material, piece] = item?.name.split('_') ?? []
  const row = PIECES.includes(piece) ? ARMOUR[material] : undefined
  return { points: row?.[PIECES.indexOf(piece)] ?? 0, toughness: row?.[4] ?? 0 }
}

/** Where an item is worn. */
export function wornAt({ name }: Stack): EquipmentSlot | undefined {
  if (name === 'shield') return 'offhand'
  if (name === 'elytra') return 'chest'
  if (/^carved_pumpkin$|_(head|skull)$/.test(name)) return 'head'
  return ARMOUR_SLOTS[PIECES.indexOf(name.split('_')[1])]
}

export const TIERS = ['wooden', 'golden', 'stone', 'copper', 'iron', 'diamond', 'netherite']
const every = (value: number) => TIERS.map(() => value)
const WEAPONS: Record<string, { damage: number[]; speed: number[] }> = {
  sword: { damage: [4, 4, 5, 5, 6, 7, 8], speed: every(1.6) },
  axe: { damage: [7, 7, 9, 9, 9, 9, 10], speed: [0.8, 1, 0.8, 0.8, 0.9, 1, 1] },
  pickaxe: { damage: [2, 2, 3, 3, 4, 5, 6], speed: every(1.2) },
  shovel: { damage: [2.5, 2.5, 3.5, 3.5, 4.5, 5.5, 6.5], speed: every(1) },
  hoe: { damage: every(1), speed: [1, 1, 2, 2, 3, 4, 4] },
}

/** `sword`, `axe`, `pickaxe`, `shovel` or `hoe`. */
export function toolKind(item: Held): string | undefined {
  const [tier, kind] = item?.name.split('_') ?? []
  return TIERS.includes(tier) && kind in WEAPONS ? kind : undefined
}

/** A full swing's damage, and full swings a second. */
export function weaponOf(item: Held): { damage: number; speed: number } {
  const kind = toolKind(item)
  if (!item || !kind) return { damage: 1, speed: 4 }
  const tier = TIERS.indexOf(item.name.split('_')[0])
  return { damage: WEAPONS[kind].damage[tier], speed: WEAPONS[kind].speed[tier] }
}

/** The item after `points` of wear, or nothing if it broke. */
export function worn(item: Stack, points: number, random: Random): Held {
  if (!durability(item)) return item
  const unbreaking = levelOf(item, 'unbreaking')
  const spared = (unbreaking / (unbreaking + 1)) * (armourOf(item).points > 0 ? 0.4 : 1)
  let damage = item.damage ?? 0
  for (let i = 0; i < points; i++) if (!spared || !random.chance(spared)) damage++
  return damage < durability(item) ? { ...item, damage } : undefined
}
