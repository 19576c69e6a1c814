/** mineflayer takes any entity's air supply for the bot's own, so a squid or a diver nearby would read as drowning. */
import type { Bot } from 'mineflayer'

const AIR_SUPPLY = 1
const FULL = 300

/** 0 to 20, from the bot's own metadata. */
export function ownOxygen(bot: Bot): number {
  const air = bot.entity?.metadata[AIR_SUPPLY] as unknown
  return Math.max(0, Math.min(20, Math.round((typeof air === 'number' ? air : FULL) / 15)))
}
