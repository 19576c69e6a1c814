/** Each work-around is tested, and so is the defect behind it: when that test fails, upstream has fixed it. */
import assert from 'node:assert/strict'
import { EventEmitter } from 'node:events'
import { createRequire } from 'node:module'
import { test } from 'node:test'
import protocol from 'minecraft-protocol'
import { skipChatChecksum } from '../src/game/fixes/chat-checksum.ts'
import { SAFE_HALF_WIDTH } from '../src/game/fixes/hitbox-rounding.ts'
import { ownOxygen } from '../src/game/fixes/own-air.ts'
import { answerResourcePacks } from '../src/game/fixes/resource-pack.ts'
import { fixVelocityScale } from '../src/game/fixes/velocity-scale.ts'

const require = createRequire(import.meta.url)
const VERSION = '1.21.11'
const registry = require('prismarine-registry')(VERSION)

/** A bot with one of mineflayer's plugins, on a wire that keeps what is written. */
function botWith(plugin) {
  const sent = []
  const _client = Object.assign(new EventEmitter(), {
    state: 'configuration',
    write: (name, packet) => sent.push({ name, ...packet }),
  })
  const bot = Object.assign(new EventEmitter(), {
    _client,
    registry,
    version: VERSION,
    supportFeature: registry.supportFeature,
  })
  if (plugin) require(`mineflayer/lib/plugins/${plugin}`)(bot, {})
  _client.emit('login', { entityId: 1 })
  return { bot, wire: _client, sent }
}

test('knockback keeps its size', () => {
  const { bot, wire } = botWith('entities')
  const knock = () => wire.emit('entity_velocity', { entityId: 1, velocity: { x: 0.4, y: 0, z: 0 } })
  knock()
  assert.equal(bot.entity.velocity.x, 0.4 / 8000)
  fixVelocityScale(bot)
  knock()
  assert.equal(bot.entity.velocity.x, 0.4)
})

test("another's air is not the body's", () => {
  const { bot, wire } = botWith('entities')
  wire.emit('spawn_entity', { entityId: 2, type: registry.entitiesByName.cow.id, x: 0, y: 0, z: 0, yaw: 0, pitch: 0 })
  wire.emit('entity_metadata', { entityId: 2, metadata: [{ key: 1, value: 30 }] })
  assert.deepEqual([bot.oxygenLevel, ownOxygen(bot)], [2, 20])
  wire.emit('entity_metadata', { entityId: 1, metadata: [{ key: 1, value: 150 }] })
  assert.equal(ownOxygen(bot), 10)
})

test("a body against a wall is clear of it by the server's measure", () => {
  const stock = require('prismarine-physics').Physics(registry, {}).playerHalfWidth
  const overlaps = (halfWidth) => 10 - halfWidth + Math.fround(0.3) > 10
  assert.deepEqual([overlaps(stock), overlaps(SAFE_HALF_WIDTH)], [true, false])
})

test('a resource pack is answered under its own id', () => {
  const uuid = '12345678-1234-4234-8234-123456789abc'
  const serializer = protocol.createSerializer({ state: 'configuration', isServer: false, version: VERSION })
  const carriesId = ({ name, ...params }) =>
    serializer.createPacketBuffer({ name, params }).toString('hex').includes(uuid.replaceAll('-', ''))
  const [stock, fixed] = [botWith('resource_pack'), botWith(undefined)]
  answerResourcePacks(fixed.wire)
  for (const { wire } of [stock, fixed]) wire.emit('add_resource_pack', { uuid })
  assert.deepEqual(
    [stock.sent.map(carriesId), fixed.sent.map(carriesId)],
    [
      [false, false],
      [true, true],
    ],
  )
})

test('a chat line carries no checksum that could be wrong', () => {
  const { wire, sent } = botWith(undefined)
  wire.version = VERSION
  require('minecraft-protocol/src/client/chat')(wire, {})
  const signatures = Array.from({ length: 21 }, (_, i) => Buffer.alloc(256, 1).fill(i, 0, 7))
  for (const signature of signatures) wire._lastSeenMessages.push(signature)
  wire._signedChat('stock')
  skipChatChecksum(wire)
  wire._signedChat('fixed')
  const { computeChatChecksum } = require('minecraft-protocol/src/datatypes/checksums')
  assert.notEqual(sent[0].checksum, computeChatChecksum(signatures.slice(1).map((signature) => ({ signature }))))
  assert.deepEqual([sent[1].message, sent[1].checksum], ['fixed', 0])
})
