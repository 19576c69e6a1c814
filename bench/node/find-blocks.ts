/** The baseline for `find`: stock mineflayer joins, is moved by the benchmark, and times `findBlocks` for a block. */
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import mineflayer from 'mineflayer'

const [port, username, block] = process.argv.slice(2)
const RUNS = 3
const QUIET_MS = 1000

const bot = mineflayer.createBot({
  host: '127.0.0.1',
  port: Number(port),
  username,
  version: '1.21.11',
  viewDistance: 8,
})
let columns = 0
bot.on('chunkColumnLoad', () => void columns++)
await once(bot, 'spawn')
console.log('joined')
for (let before = -1; before !== columns; await sleep(QUIET_MS)) before = columns

const times = Array.from({ length: RUNS }, () => {
  const started = performance.now()
  const found = bot.findBlocks({ matching: bot.registry.blocksByName[block].id, maxDistance: 64, count: 5 })
  if (found.length > 0) throw new Error(`${block} is not absent`)
  return performance.now() - started
})
console.log(JSON.stringify(times))
bot.end()
