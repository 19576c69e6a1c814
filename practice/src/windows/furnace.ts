import { FUEL, type Furnace, INPUT, OUTPUT } from '../blocks/furnace.ts'
import type { Stack } from '../data/items.ts'
import { burnTime, smelting } from '../data/smelting.ts'
import type { Player } from '../player/player.ts'
import { type Route, Slot, Window } from './window.ts'

export class FurnaceWindow extends Window {
  private readonly furnace: Furnace

  constructor(player: Player, furnace: Furnace) {
    super(player, furnace.pos)
    this.furnace = furnace
    this.slots.push(
      new Slot(furnace.items, INPUT),
      new Slot(furnace.items, FUEL, { accepts: ({ name }) => burnTime(name) > 0 || name === 'bucket' }),
      new Slot(furnace.items, OUTPUT, { accepts: () => false, onTake: () => furnace.releaseExperience(player.pos) }),
    )
    this.addPockets()
  }

  /** What can be both smelted and burnt, such as a log, goes on top. */
  routes(index: number, { name }: Stack): Route[] {
    if (index < this.pockets) return [this.toPockets(index === OUTPUT)]
    if (smelting(name, this.furnace.cooker)) return [[INPUT, INPUT + 1]]
    return [burnTime(name) > 0 ? [FUEL, FUEL + 1] : this.acrossPockets(index)]
  }

  override isValid(): boolean {
    return super.isValid() && this.player.game.blockEntities.at(this.furnace.pos) === this.furnace
  }

  protected override properties(): number[] {
    const { burnLeft, burnTotal, cooked, cookTime, items } = this.furnace
    return [burnLeft, burnTotal, cooked, items[INPUT] ? cookTime : 0]
  }
}
