/** Before 1.19.4 a hit names no attacker. An arrow that was seen to leave an archer a moment ago points to one. */
import type { Bot } from 'mineflayer'
import type { Clock } from '../control/clock.ts'
import { wireOf } from '../game/packets.ts'
import type { Sighting } from '../knowledge/sightings.ts'
import { distance, flatDistance } from '../rules/geometry.ts'

const FLIGHT_TICKS = 30
/** An arrow first appears this near to whoever shot it. */
const BOW_REACH = 2.5

/** Returns the function that gives the id of the perceived mob whose arrow may just have landed, or -1. */
export function watchArchers(bot: Bot, clock: Clock, perceived: () => readonly Sighting[]): () => number {
  let shot = { by: -1, tick: 0 }
  wireOf(bot).on('spawn_entity', (packet) => {
    if (bot.entities[packet.entityId]?.name !== 'arrow') return
    const archer = perceived().find(
      ({ temper, inSight, pos }) => temper === 'hostile' && inSight && distance(pos, packet) <= BOW_REACH,
    )
    if (archer && flatDistance(bot.entity.position, packet) > 1) shot = { by: archer.id, tick: clock.now }
  })
  return () => (clock.now - shot.tick <= FLIGHT_TICKS ? shot.by : -1)
}
