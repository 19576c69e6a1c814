import type { Vec3 } from 'vec3'
import { withProps } from '../data/blocks.ts'
import { alike, less, maxStack, stack } from '../data/items.ts'
import { remainderOf } from '../data/recipes.ts'
import { burnTime, type Cooker, type Smelting, smelting } from '../data/smelting.ts'
import { asNumber, type Compound, float, short } from '../data/tags.ts'
import { dropExperience } from '../entities/experience-orb.ts'
import type { Game } from '../game/game.ts'
import { Container } from './block-entity.ts'

export const [INPUT, FUEL, OUTPUT] = [0, 1, 2]

export class Furnace extends Container {
  readonly cooker: Cooker
  readonly cookTime: number
  burnLeft = 0
  burnTotal = 0
  cooked = 0
  private experience = 0
  private cooking?: string

  constructor(game: Game, pos: Vec3, cooker: Cooker) {
    super(game, pos, 3)
    this.cooker = cooker
    this.cookTime = cooker === 'furnace' ? 200 : 100
  }

  tick(): void {
    const wasLit = this.burnLeft > 0
    if (wasLit) this.burnLeft--
    if (this.items[INPUT]?.name !== this.cooking) this.cooked = 0
    this.cooking = this.items[INPUT]?.name
    const recipe = this.recipe()
    if (recipe && this.burnLeft === 0) this.refuel()
    if (recipe && this.burnLeft > 0) {
      if (++this.cooked >= this.cookTime) this.finish(recipe)
    } else this.cooked = this.burnLeft > 0 ? 0 : Math.max(0, this.cooked - 2)
    if (wasLit !== this.burnLeft > 0)
      this.game.blocks.set(this.pos, withProps(this.game.world.at(this.pos), { lit: !wasLit }))
  }

  /** Gives out what the smelting has earned. A fraction of a point is a chance of one. */
  releaseExperience(at: Vec3): void {
    dropExperience(this.game, at, Math.floor(this.experience + this.game.random('smelting', this.pos).next()))
    this.experience = 0
  }

  override write(): Compound {
    return {
      ...super.write(),
      lit_time_remaining: short(this.burnLeft),
      lit_total_time: short(this.burnTotal),
      cooking_time_spent: short(this.cooked),
      cooking_total_time: short(this.cookTime),
      experience: this.experience ? float(this.experience) : undefined,
    }
  }

  override read(tag: Compound): void {
    super.read(tag)
    this.burnLeft = asNumber(tag.lit_time_remaining)
    this.burnTotal = asNumber(tag.lit_total_time)
    this.cooked = asNumber(tag.cooking_time_spent)
    this.experience = asNumber(tag.experience)
    this.cooking = this.items[INPUT]?.name
  }

  /** The recipe of the input, provided that its result has room. */
  private recipe(): Smelting | undefined {
    const [input, , output] = this.items
    const recipe = input && smelting(input.name, this.cooker)
    if (!recipe || !output) return recipe
    return alike(output, stack(recipe.result)) && output.count < maxStack(output) ? recipe : undefined
  }

  private refuel(): void {
    const fuel = this.items[FUEL]
    if (!fuel || burnTime(fuel.name) === 0) return
    this.burnTotal = Math.floor((burnTime(fuel.name) * this.cookTime) / 200)
    this.burnLeft = this.burnTotal
    this.items[FUEL] = less(fuel) ?? remainderOf(fuel)
  }

  private finish({ result, experience }: Smelting): void {
    this.cooked = 0
    this.experience += experience
    this.items[INPUT] = less(this.items[INPUT])
    this.items[OUTPUT] = stack(result, (this.items[OUTPUT]?.count ?? 0) + 1)
  }
}
