import { Container } from '../blocks/block-entity.ts'
import type { EquipmentSlot } from '../data/gear.ts'
import { type Held, itemText, less, maxStack, type Stack, withCount } from '../data/items.ts'
import { lookUp } from '../data/registry.ts'
import { type Text, tr } from '../data/text.ts'
import type { Entity } from '../entities/entity.ts'
import { Living } from '../entities/living.ts'
import { Player } from '../player/player.ts'
import { cell, item, itemTest } from './arguments.ts'
import { type Reader, refuse } from './reader.ts'
import { entities, players, playersOrSelf } from './selector.ts'
import { type Command, type Commands, forTargets } from './source.ts'

const bracketed = (stack: Stack): Text => tr('chat.square_brackets', itemText(stack))
const real = (stack: Stack, count: number): Held => (stack.name === 'air' ? undefined : withCount(stack, count))

const WORN_SLOTS: Record<string, EquipmentSlot> = {
  weapon: 'mainhand',
  'weapon.mainhand': 'mainhand',
  'weapon.offhand': 'offhand',
  'armor.head': 'head',
  'armor.chest': 'chest',
  'armor.legs': 'legs',
  'armor.feet': 'feet',
}
/** The first index and the size of each numbered range of slots. */
const SLOT_RANGES: Record<string, number[]> = { hotbar: [0, 9], inventory: [9, 27], container: [0, 54] }

function slotName(args: Reader): EquipmentSlot | number {
  const name = args.word()
  const [, group = '', index] = /^(\w+)\.(\d+)$/.exec(name) ?? []
  const [first, size] = lookUp(SLOT_RANGES, group) ?? [0, 0]
  if (Number(index) < size) return first + Number(index)
  return lookUp(WORN_SLOTS, name) ?? args.failAt(args.cursor - name.length, 'slot.unknown', name)
}

function replaceOn(target: Entity, slot: EquipmentSlot | number, stack: Held): boolean {
  if (typeof slot === 'string' && target instanceof Living) target.equip(slot, stack)
  else if (typeof slot === 'number' && target instanceof Player && slot < 36) target.inventory.slots[slot] = stack
  else return false
  return true
}

/** Removes up to `limit` matching items from everywhere a player keeps them. A limit of 0 only counts. */
function clearFrom(player: Player, matches: (stack: Stack) => boolean, limit: number): number {
  let total = 0
  const thin = (stack: Held): Held => {
    if (!stack || !matches(stack)) return stack
    const count = limit === 0 ? stack.count : Math.min(stack.count, limit - total)
    total += count
    return limit === 0 || count === 0 ? stack : less(stack, count)
  }
  const { slots } = player.inventory
  for (let i = 0; i < slots.length; i++) slots[i] = thin(slots[i])
  for (const slot of player.inventoryWindow.slots.slice(1, 5)) {
    const left = thin(slot.item)
    if (left !== slot.item) slot.item = left
  }
  player.window.carried = thin(player.window.carried)
  return total
}

const experience: Command = (args, source) => {
  const action = args.oneOf('add', 'set', 'query')
  const targets = players(args, source)
  const amount = action === 'query' ? 0 : args.int(action === 'set' ? 0 : -Infinity)
  const unit = args.more || action === 'query' ? args.oneOf('points', 'levels') : 'points'
  args.end()
  if (action === 'query') {
    const [{ name, experience: own }] = targets
    return tr(`commands.experience.query.${unit}`, name, unit === 'levels' ? own.level : own.points)
  }
  for (const { experience: own } of targets) {
    if (unit === 'levels') own.addLevels(action === 'add' ? amount : amount - own.level)
    else if (action === 'add') own.addPoints(amount)
    else if (amount < own.levelSize) own.progress = amount / own.levelSize
    else refuse('commands.experience.set.points.invalid')
  }
  return forTargets(`commands.experience.${action}.${unit}.success`, targets, (who) => [amount, who])
}

export const belongings: Commands = {
  experience,
  xp: experience,

  give(args, source) {
    const targets = players(args, source)
    const stack = item(args)
    const count = args.more ? args.int(1) : 1
    args.end()
    const size = maxStack(stack)
    if (count > size * 100) refuse('commands.give.failed.toomanyitems', size * 100, bracketed(stack))
    for (const player of targets) {
      for (let left = count; left > 0; left -= size) {
        const portion = real(stack, Math.min(left, size))
        const rest = portion && player.inventory.add(portion)
        if (rest) player.toss(rest).pickupDelay = 0
      }
      source.game.sound(player.pos, { name: 'entity.item.pickup', category: 'player', volume: 0.2, pitch: 2 })
    }
    return forTargets('commands.give.success', targets, (who) => [count, bracketed(stack), who])
  },

  clear(args, source) {
    const targets = playersOrSelf(args, source)
    const matches = args.more ? itemTest(args) : () => true
    const limit = args.more ? args.int(0) : Infinity
    args.end()
    const total = targets.reduce((sum, player) => sum + clearFrom(player, matches, limit), 0)
    if (total === 0) return forTargets('clear.failed', targets, (who) => [who])
    return forTargets(`commands.clear.${limit === 0 ? 'test' : 'success'}`, targets, (who) => [total, who])
  },

  item(args, source) {
    args.oneOf('replace')
    const target = args.oneOf('entity', 'block') === 'entity' ? entities(args, source) : cell(args, source)
    const slot = slotName(args)
    args.oneOf('with')
    const stack = item(args)
    const count = args.more ? args.int(1, 99) : 1
    args.end()
    if (count > maxStack(stack)) refuse('arguments.item.overstacked', `minecraft:${stack.name}`, maxStack(stack))
    if (Array.isArray(target)) {
      const changed = target.filter((entity) => replaceOn(entity, slot, real(stack, count)))
      if (changed.length === 0) refuse('commands.item.target.no_changed.known_item', bracketed(stack), slot)
      return forTargets('commands.item.entity.set.success', changed, (who) => [who, bracketed(stack)])
    }
    const container = source.game.blockEntities.at(target)
    if (!(container instanceof Container)) refuse('commands.item.target.not_a_container', ...target.toArray())
    if (typeof slot === 'string' || slot >= container.items.length) refuse('commands.item.target.no_such_slot', slot)
    container.items[slot] = real(stack, count)
    return tr('commands.item.block.set.success', ...target.toArray(), bracketed(stack))
  },
}
