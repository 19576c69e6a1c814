import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { type TestContext, test } from 'node:test'
import { gzipSync } from 'node:zlib'
import mineflayer from 'mineflayer'
import { Vec3 } from 'vec3'
import { VERSION } from '../../src/data/registry.ts'
import { readOptions } from '../../src/options.ts'
import { openStage, Stage } from '../stage.ts'

const MAIN = join(import.meta.dirname, '../../src/main.ts')

function launch(t: TestContext, ...args: string[]) {
  const env = { ...process.env, GOLEM_RCON_PASSWORD: 'secret' }
  const child = spawn(process.execPath, [MAIN, '--port', '0', '--rcon-port', '0', '--lifeline', ...args], { env })
  t.after(() => child.kill())
  return child
}

function folder(): string {
  const path = mkdtempSync(join(tmpdir(), 'practice-'))
  process.once('exit', () => rmSync(path, { recursive: true, force: true }))
  return path
}

function rcon(port: number) {
  const socket = connect(port, '127.0.0.1').unref()
  return async (type: number, body: string) => {
    const request = Buffer.alloc(body.length + 14)
    for (const [i, value] of [body.length + 10, 7, type].entries()) request.writeInt32LE(value, i * 4)
    request.write(body, 12)
    socket.write(request)
    const [reply] = await once(socket, 'data')
    return { id: reply.readInt32LE(4), body: reply.toString('utf8', 12, reply.length - 2) }
  }
}

test('stock mineflayer plays on it in real time, and the end of stdin saves and stops it', async (t) => {
  const save = folder()
  const child = launch(t, '--flat', '--seed', '-3', '--save', save)
  const ready = JSON.parse((await once(child.stdout, 'data'))[0])
  assert.deepEqual(Object.keys(ready), ['type', 'port', 'rconPort', 'seed'])
  const ask = rcon(ready.rconPort)
  assert.deepEqual([(await ask(2, 'list')).id, (await ask(3, 'wrong')).id, (await ask(3, 'secret')).id], [-1, -1, 7])

  const bot = mineflayer.createBot({
    host: '127.0.0.1',
    port: ready.port,
    username: 'Bot',
    version: VERSION,
    viewDistance: 2,
  })
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await ask(2, 'give Bot oak_log')
  await bot.waitForTicks(2)
  await bot.craft(bot.recipesFor(bot.registry.itemsByName.oak_planks.id, null, 1, null)[0], 1)
  await bot.equip(bot.inventory.items()[0], 'hand')
  await bot.placeBlock(bot.blockAt(new Vec3(2, -61, 0)) ?? assert.fail(), new Vec3(0, 1, 0))
  assert.equal((await ask(2, 'clear Bot oak_planks 0')).body, 'Found 3 matching item(s) on player Bot')

  const rest = text(child.stdout)
  child.stdin.end()
  assert.deepEqual([await once(child, 'exit'), await rest], [[0, null], ''])
  const again = new Stage({ save })
  again.expectBlock([2, -60, 0], 'oak_planks')
  assert.equal(again.run('seed'), 'Seed: [-3]')
})

test('a failure to start is one sentence and status 1', async (t) => {
  const { port } = await openStage(t)
  const child = launch(t, '--flat', '--port', String(port))
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')])
  assert.deepEqual([errors, status], [`Port ${port} is already in use.\n`, 1])
  assert.throws(() => readOptions([], {}), /RCON password/)
  assert.throws(() => readOptions(['--rcon-password', '-x', '--seed', 'many'], {}), /--seed takes a whole number/)
})

test('bytes that are no packet end only their own connection', async (t) => {
  const stage = await openStage(t)
  const socket = connect(stage.port, '127.0.0.1').resume()
  socket.write(Buffer.of(3, 0x7f, 1, 2))
  await once(socket, 'close')
  await stage.ticks(1)
})

test('a save brings back time, blocks, containers, creatures, flows and players', async (t) => {
  const save = folder()
  const first = await openStage(t, { save })
  first.run('setblock 2 -60 0 furnace{Items:[{Slot:0b,id:"sand",count:2},{Slot:1b,id:"coal"}]}', 'time set 5000')
  first.run(
    'summon sheep 5 -60 5 {NoAI:1b,CustomName:"Dolly \\"II\\""}',
    'give Bot bow[damage=3,enchantments={power:2}]',
    'tp Bot 4 -60 4',
  )
  await first.ticks(150)
  first.run('setblock 20 -60 0 water')
  const questions = [
    'time query daytime',
    'data get entity Bot Inventory',
    'data get entity Bot Pos',
    'data get block 2 -60 0',
    'data get entity @e[type=sheep,limit=1]',
  ]
  const answers = questions.map((question) => first.run(question))
  first.server.stop()
  const second = await openStage(t, { save })
  assert.deepEqual(
    questions.map((question) => second.run(question)),
    answers,
  )
  await second.ticks(50)
  second.expectBlock([22, -60, 0], 'water')
  assert.match(second.run('data get block 2 -60 0 Items'), /glass/)
  assert.throws(() => new Stage({ save, flat: false }), /holds a flat world with seed 0/)
})

test('a damaged save is set aside, and one from a later version is left alone', async (t) => {
  const save = folder()
  writeFileSync(join(save, 'world.json.gz'), 'torn')
  ;(await openStage(t, { save })).server.stop()
  assert.deepEqual(readdirSync(save).sort(), ['world.json.gz', 'world.json.gz.damaged-1'])
  assert.equal(readFileSync(join(save, 'world.json.gz.damaged-1'), 'utf8'), 'torn')
  writeFileSync(join(save, 'world.json.gz'), gzipSync('{"format":99}'))
  assert.throws(() => new Stage({ save }), /has format 99/)
})
