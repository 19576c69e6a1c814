/**
 * A player in a lockstep world that takes orders on stdin, one JSON line each, and answers each with a line. The
 * arguments are its kind, the world's port, its name and an empty event log. Every `join` starts with no knowledge.
 */
import { createInterface } from 'node:readline'
import { joinAsGolem } from './golem-player.ts'
import { joinAsPathfinder } from './pathfinder-player.ts'
import type { Player } from './player.ts'

const [kind, port, name, eventsDb] = process.argv.slice(2)
let player: Player | undefined

for await (const line of createInterface(process.stdin)) {
  const { order, to, limit } = JSON.parse(line)
  let answer = {}
  if (order === 'join') {
    await player?.leave()
    player = await (kind === 'golem' ? joinAsGolem(Number(port), name, eventsDb) : joinAsPathfinder(Number(port), name))
  } else if (player) {
    const { bot } = player
    let [health, damage] = [bot.health, 0]
    bot.on('health', () => {
      damage += Math.max(0, health - bot.health)
      health = bot.health
    })
    answer = { ...(await player.go(to, limit)), damage }
  }
  console.log(JSON.stringify({ answer }))
}
await player?.leave()
process.exit()
