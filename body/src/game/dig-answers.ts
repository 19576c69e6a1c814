/**
 * A dig's outcome where no block update tells it. From 1.14.4 to 1.18 the acknowledgement carries the block. Since, it
 * carries only a number, and on vanilla says nothing of the outcome. flying-squid, though, sends the digger an update
 * only when it refuses, so there a finish that is acknowledged without one is its word that the block is gone.
 */
import type { Bot } from 'mineflayer'
import { same, type Vec } from '../rules/geometry.ts'
import { wireOf } from './packets.ts'
import type { Terrain } from './terrain.ts'

const AIR = 0

/** Returns the function to call with each finish that is sent. */
export function followDigAnswers(bot: Bot, terrain: Terrain): (cell: Vec, sequence: number) => void {
  const wire = wireOf(bot)
  let squid = false
  let finish: { cell: Vec; sequence: number } | undefined
  wire.on('custom_payload', ({ channel, data }) => {
    if (/^(minecraft:)?brand$/.test(channel)) squid = String(data).endsWith('flying-squid')
  })
  wire.on('block_change', ({ location }) => {
    if (finish && same(finish.cell, location)) finish = undefined
  })
  wire.on('acknowledge_player_digging', ({ location, block, sequenceId }) => {
    if (location) terrain.set(location.x, location.y, location.z, block)
    else if (squid && finish && finish.sequence === sequenceId)
      terrain.set(finish.cell.x, finish.cell.y, finish.cell.z, AIR)
  })
  return (cell, sequence) => {
    finish = { cell, sequence }
  }
}
