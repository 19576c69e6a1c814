import { bare, data, enchantments, lookUp } from './registry.ts'
import { asCompound, asList, asNumber, asString, asText, byte, type Compound, type Tag } from './tags.ts'
import { type Text, textNbt, tr } from './text.ts'

export type Enchantments = Readonly<Record<string, number>>

/** Stacks never change: a slot gets a new one. */
export interface Stack {
  readonly name: string
  readonly count: number
  readonly damage?: number
  readonly enchantments?: Enchantments
  readonly customName?: string
  readonly repairCost?: number
}

export type Held = Stack | undefined

export const stack = (name: string, count = 1): Stack => ({ name, count })
export const maxStack = (item: Stack): number => data.itemsByName[item.name].stackSize
export const durability = (item: Stack): number => data.itemsByName[item.name].maxDurability ?? 0
export const withCount = (item: Stack, count: number): Held => (count > 0 ? { ...item, count } : undefined)
export const less = (item: Held, count = 1): Held => item && withCount(item, item.count - count)

/** The level in effect. A book only stores its enchantments. */
export function levelOf(item: Held, enchantment: string): number {
  return item?.name === 'enchanted_book' ? 0 : (item?.enchantments?.[enchantment] ?? 0)
}

function enchantmentKey(item: Stack): string {
  return item.enchantments ? Object.entries(item.enchantments).sort().join() : ''
}

/** Whether two stacks differ in their count at most. */
export function alike(a: Held, b: Held): boolean {
  if (!a || !b || a.name !== b.name || a.customName !== b.customName) return false
  if ((a.damage ?? 0) !== (b.damage ?? 0) || (a.repairCost ?? 0) !== (b.repairCost ?? 0)) return false
  return enchantmentKey(a) === enchantmentKey(b)
}

export const equal = (a: Held, b: Held): boolean => a === b || (a?.count === b?.count && alike(a, b))

export function itemText({ name, customName }: Stack): Text {
  const key = `item.minecraft.${name}`
  return customName ?? tr(key in data.language ? key : `block.minecraft.${name}`)
}

/** The components in which a stack differs from its item's defaults, by their bare names. */
export function componentsOf(item: Stack): [string, number | string | Enchantments][] {
  const found: [string, number | string | Enchantments][] = []
  if (item.damage) found.push(['damage', item.damage])
  if (item.customName !== undefined) found.push(['custom_name', item.customName])
  if (item.repairCost) found.push(['repair_cost', item.repairCost])
  if (item.enchantments)
    found.push([item.name === 'enchanted_book' ? 'stored_enchantments' : 'enchantments', item.enchantments])
  return found
}

export function networkSlot(item: Held): object {
  if (!item) return { itemCount: 0 }
  const components = componentsOf(item).map(([type, value]) => {
    if (typeof value !== 'object') return { type, data: typeof value === 'string' ? textNbt(value) : value }
    const list = Object.entries(value).map(([name, level]) => ({ id: enchantments.get(name)?.id, level }))
    return { type, data: { enchantments: list } }
  })
  return {
    itemCount: item.count,
    itemId: data.itemsByName[item.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  }
}

function namespaced<T extends Tag>(entries: [string, T][]): Compound {
  return Object.fromEntries(entries.map(([key, value]) => [`minecraft:${key}`, value]))
}

export function writeStack(item: Stack): Compound {
  const components = componentsOf(item).map(([key, value]): [string, Tag] => [
    key,
    typeof value === 'object' ? namespaced(Object.entries(value)) : value,
  ])
  return {
    id: `minecraft:${item.name}`,
    count: item.count,
    components: components.length > 0 ? namespaced(components) : undefined,
  }
}

export const COMPONENTS = ['damage', 'custom_name', 'repair_cost', 'enchantments', 'stored_enchantments']

export function withComponents(item: Stack, components: Compound): Stack {
  const given = Object.fromEntries(Object.entries(components).map(([key, value]) => [bare(key), value]))
  const levels = Object.entries(asCompound(given.enchantments ?? given.stored_enchantments))
    .map(([name, level]) => [bare(name), asNumber(level)] as const)
    .filter(([name, level]) => enchantments.has(name) && level > 0)
  return {
    ...item,
    damage: asNumber(given.damage) || undefined,
    repairCost: asNumber(given.repair_cost) || undefined,
    customName: given.custom_name === undefined ? undefined : asText(given.custom_name),
    enchantments: levels.length > 0 ? Object.fromEntries(levels) : undefined,
  }
}

export function readStack(tag: Tag | undefined): Held {
  const { id, count, components } = asCompound(tag)
  const name = bare(asString(id))
  if (name === 'air' || !lookUp(data.itemsByName, name)) return undefined
  return withCount(withComponents(stack(name), asCompound(components)), asNumber(count, 1))
}

export function writeSlots(slots: readonly Held[]): Compound[] {
  return slots.flatMap((item, slot) => (item ? { Slot: byte(slot), ...writeStack(item) } : []))
}

export function readSlots(tag: Tag | undefined, into: Held[]): void {
  into.fill(undefined)
  for (const entry of asList(tag)) {
    const slot = asNumber(asCompound(entry).Slot)
    if (slot in into) into[slot] = readStack(entry)
  }
}
