/** A game client starts each life with full bars and no experience. Some servers count on that, and send nothing. */
import type { Bot } from 'mineflayer'
import type { Clock } from '../control/clock.ts'
import type { Packet } from './packets.ts'

/** Vanilla sends the new health within a tick of the respawn. */
const TOLD_WITHIN_TICKS = 20

export function assumeFreshLife(bot: Bot, clock: Clock): void {
  const wire: Packet = bot._client
  let due = Infinity
  wire.on('respawn', () => {
    if (bot.health > 0) return
    due = clock.now + TOLD_WITHIN_TICKS
    wire.emit('experience', { experienceBar: 0, level: 0, totalExperience: 0 })
  })
  clock.onTick(() => {
    if (clock.now < due) return
    due = Infinity
    if (bot.health <= 0) wire.emit('update_health', { health: 20, food: 20, foodSaturation: 5 })
  })
}
