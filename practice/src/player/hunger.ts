import type { Player } from './player.ts'

export const FULL = 20
/** The health at which starving stops. */
const STARVES_TO = { peaceful: 10, easy: 10, normal: 1, hard: 0 }

export class Hunger {
  food = FULL
  saturation = 5
  exhaustion = 0
  private timer = 0
  private readonly player: Player

  constructor(player: Player) {
    this.player = player
  }

  exert(amount: number): void {
    if (this.player.mortal) this.exhaustion = Math.min(40, this.exhaustion + amount)
  }

  feed(food: number, saturation: number): void {
    this.food = Math.min(FULL, this.food + food)
    this.saturation = Math.min(this.food, this.saturation + saturation)
  }

  /** Comes before effects count down, since this one may last a single tick. */
  sate(): void {
    const level = this.player.effects.level('saturation')
    if (level) this.feed(level, level * 2)
  }

  tick(): void {
    const { player } = this
    const { difficulty, rules } = player.game
    this.exert(0.005 * player.effects.level('hunger'))
    if (this.exhaustion > 4) {
      this.exhaustion -= 4
      if (this.saturation > 0) this.saturation = Math.max(0, this.saturation - 1)
      else if (difficulty !== 'peaceful') this.food = Math.max(0, this.food - 1)
    }
    if (difficulty === 'peaceful' && rules.natural_health_regeneration) {
      if (player.age % 20 === 0) player.heal(1)
      if (player.age % 10 === 0) this.feed(1, player.age % 20 === 0 ? 1 : 0)
    }
    const mending = rules.natural_health_regeneration && player.health < player.maxHealth
    if (mending && this.food === FULL && this.saturation > 0) {
      if (this.after(10)) this.mend(Math.min(this.saturation, 6) / 6)
    } else if (mending && this.food >= 18) {
      if (this.after(80)) this.mend(1)
    } else if (this.food === 0) {
      if (this.after(80) && player.health > STARVES_TO[difficulty]) player.hurt({ type: 'starve' }, 1)
    } else this.timer = 0
  }

  private after(ticks: number): boolean {
    if (++this.timer < ticks) return false
    this.timer = 0
    return true
  }

  private mend(health: number): void {
    this.player.heal(health)
    this.exert(6 * health)
  }
}
