/** What the player's own screen shows. */
import type { Bot } from 'mineflayer'
import type { Clock } from '../control/clock.ts'
import type { Vitals } from '../ports.ts'
import { followDaytime } from './daytime.ts'
import { ownOxygen } from './fixes/own-air.ts'
import { wireOf } from './packets.ts'

/** A bit of an entity's first metadata value. */
const ON_FIRE = 0x01

export function readVitals(bot: Bot, clock: Clock): Vitals {
  const timeOfDay = followDaytime(bot, clock)
  // The server makes a new player on respawn, and says nothing of what that one lacks.
  wireOf(bot).on('respawn', () => {
    bot.entity.effects = []
    bot.entity.metadata = []
    Object.assign(bot, { isRaining: false, rainState: 0 })
  })
  return {
    get name() {
      return bot.username
    },
    get health() {
      return bot.health
    },
    get food() {
      return bot.food
    },
    get oxygen() {
      return ownOxygen(bot)
    },
    get burning() {
      return (Number(bot.entity.metadata[0] ?? 0) & ON_FIRE) !== 0
    },
    get xpLevel() {
      return bot.experience.level ?? 0
    },
    get gameMode() {
      return bot.game.gameMode
    },
    get dimension() {
      return bot.game.dimension
    },
    get timeOfDay() {
      return timeOfDay()
    },
    get raining() {
      return bot.isRaining
    },
    get lag() {
      return Math.ceil((bot.players[bot.username]?.ping ?? 0) / 50)
    },
    get online() {
      return Object.keys(bot.players)
    },
    effectLevel(name) {
      const wanted = name.replaceAll('_', '')
      const id = bot.registry.effectsArray.find((effect) => effect.name.toLowerCase() === wanted)?.id
      return ((id === undefined ? undefined : bot.entity.effects[id])?.amplifier ?? -1) + 1
    },
  }
}
