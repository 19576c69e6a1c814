import type { Vec3 } from 'vec3'
import { ARMOUR_SLOTS, wornAt } from '../data/gear.ts'
import { type Held, less, levelOf, type Stack } from '../data/items.ts'
import { craft, remainderOf } from '../data/recipes.ts'
import type { Player } from '../player/player.ts'
import { type Route, Slot, Window } from './window.ts'

/** Slot 0 is the product and the grid follows it. */
abstract class GridWindow extends Window {
  private readonly grid: Held[]
  private readonly product: Held[] = [undefined]

  constructor(player: Player, cells: number, station?: Vec3) {
    super(player, station)
    this.grid = new Array(cells).fill(undefined)
    this.slots.push(new Slot(this.product, 0, { product: true, onTake: (item) => this.consume(item) }))
    for (let i = 0; i < cells; i++) this.slots.push(new Slot(this.grid, i, { onChange: () => this.refresh() }))
  }

  override close(): void {
    super.close()
    this.giveBack(this.grid)
    this.product[0] = undefined
  }

  /** Vanilla sends the product after every change to the grid, which also advances the state id. */
  private refresh(): void {
    this.product[0] = craft(this.grid)
    this.sendSlot(0)
  }

  private consume(made: Stack): void {
    this.player.count(`crafted:${made.name}`, made.count)
    this.grid.forEach((item, i) => {
      if (!item) return
      const remainder = remainderOf(item)
      this.slots[i + 1].item = less(item) ?? remainder
      if (remainder && item.count > 1) this.player.give(remainder)
    })
  }
}

export class CraftingWindow extends GridWindow {
  constructor(player: Player, table: Vec3) {
    super(player, 9, table)
    this.addPockets()
  }

  routes(index: number): Route[] {
    return index < this.pockets ? [this.toPockets(index === 0)] : [[1, 10], this.acrossPockets(index)]
  }
}

const OFFHAND = 45

export class InventoryWindow extends GridWindow {
  constructor(player: Player) {
    super(player, 4)
    const { inventory } = player
    for (const part of ARMOUR_SLOTS.toReversed()) {
      const mayTake = () => !player.mortal || !levelOf(player.equipped(part), 'binding_curse')
      const rules = { accepts: (item: Stack) => wornAt(item) === part, limit: 1, mayTake }
      this.slots.push(new Slot(inventory.slots, inventory.indexOf(part), rules))
    }
    this.addPockets()
    this.slots.push(new Slot(inventory.slots, inventory.indexOf('offhand')))
  }

  routes(index: number, item: Stack): Route[] {
    if (index < this.pockets || index === OFFHAND) return [this.toPockets(index === 0)]
    const part = wornAt(item)
    if (!part || this.player.equipped(part)) return [this.acrossPockets(index)]
    const target = part === 'offhand' ? OFFHAND : 8 - ARMOUR_SLOTS.indexOf(part)
    return [[target, target + 1]]
  }
}
