/**
 * From 1.21.4 the server ignores moves, keys and clicks for 3 s after each login and respawn, or until the client says
 * that it has loaded. mineflayer says so when its health arrives, which may be too early for the ground to be there or
 * too late for the first move, and never after a proxy's second login.
 */
import type { Bot } from 'mineflayer'
import { canSend, send, wireOf } from '../packets.ts'

/** Returns the function to call whenever the body has a place and the chunk around it. */
export function signalLoaded(bot: Bot): () => void {
  const { supportFeature } = bot
  bot.supportFeature = ((name: string) =>
    name !== 'sendsPlayerLoadedPacket' && supportFeature(name as never)) as typeof supportFeature
  let owed = false
  for (const name of ['login', 'respawn']) {
    wireOf(bot).on(name, () => {
      owed = canSend(bot, 'player_loaded')
    })
  }
  return () => {
    if (owed) send(bot, 'player_loaded')
    owed = false
  }
}
