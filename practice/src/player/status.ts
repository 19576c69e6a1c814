import type { Player } from './player.ts'

const ADD_TO_TOTAL = 2

function speedModifiers({ sprinting, effects }: Player): object[] {
  const shares = {
    sprinting: sprinting ? 0.3 : 0,
    'effect.speed': 0.2 * effects.level('speed'),
    'effect.slowness': -0.15 * effects.level('slowness'),
  }
  return Object.entries(shares).flatMap(([name, share]) =>
    share ? { uuid: `minecraft:${name}`, amount: Math.fround(share), operation: ADD_TO_TOTAL } : [],
  )
}

/** Keeps a client's health bar, experience bar and attributes up to date, sending each only when it changes. */
export class Status {
  private readonly player: Player
  private readonly sent = new Map<string, number[]>()

  constructor(player: Player) {
    this.player = player
  }

  reset(): void {
    this.sent.clear()
  }

  sync(): void {
    const { player } = this
    const { health, hunger, experience, effects, id: entityId } = player
    if (this.changed('health', health, hunger.food, Math.sign(hunger.saturation)))
      player.send('update_health', { health, food: hunger.food, foodSaturation: hunger.saturation })
    const { level, progress, total } = experience
    if (this.changed('experience', level, progress, total))
      player.send('experience', { experienceBar: progress, level, totalExperience: total })
    if (this.changed('speed', Number(player.sprinting), effects.level('speed'), effects.level('slowness'))) {
      const speed = { key: 'generic.movement_speed', value: Math.fround(0.1), modifiers: speedModifiers(player) }
      player.tracker.sendAll('entity_update_attributes', { entityId, properties: [speed] })
    }
  }

  private changed(topic: string, ...values: number[]): boolean {
    if (this.sent.get(topic)?.every((value, i) => value === values[i])) return false
    this.sent.set(topic, values)
    return true
  }
}
