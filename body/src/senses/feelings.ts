/** What the body feels of its own state, told to the pilot as events. */
import type { EventLog } from '../control/events.ts'
import type { Jobs } from '../control/jobs.ts'
import type { Game } from '../game/game.ts'
import type { Knowledge } from '../knowledge/knowledge.ts'
import { cellOf, label, round1 } from '../rules/geometry.ts'

export function startFeelings({ bot, motion }: Game, knowledge: Knowledge, events: EventLog, jobs: Jobs): void {
  let health: number | undefined
  bot.on('health', () => {
    const lost = (health ?? bot.health) - bot.health
    health = bot.health
    if (lost > 0 && health > 0) events.tell('hurt', 'urgent', `Lost ${round1(lost)} health; ${round1(health)} left.`)
  })
  bot.on('death', () => {
    const at = cellOf(motion.pos)
    void jobs.stopAll('The body died, and respawns. Its items lie at the waypoint lastdeath.', 'died')
    if (!knowledge.waypoints) return
    knowledge.waypoints.lastVisited = undefined
    try {
      knowledge.waypoints.set({ name: 'lastdeath', at, kind: 'resource' })
    } catch (error) {
      console.error('lastdeath was not saved:', error)
    }
    events.tell('death', 'urgent', `Died at ${label(at)}, which is now the waypoint lastdeath.`)
  })
}
