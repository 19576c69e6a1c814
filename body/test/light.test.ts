/** The body's light against a real server's, and relighting against lighting from scratch. */
import assert from 'node:assert/strict'
import { type TestContext, test } from 'node:test'
import * as fc from 'fast-check'
import loadChunk from 'prismarine-chunk'
import { ChunkReader } from '../src/game/chunk-reader.ts'
import { type Channel, Column } from '../src/game/column.ts'
import { readPacketLight, readSectionLight } from '../src/game/fixes/light-byte-order.ts'
import type { Packet } from '../src/game/packets.ts'
import { FACES, offset, vec } from '../src/rules/geometry.ts'
import { cellIndex } from '../src/rules/rays.ts'
import { capturedPackets, NEEDS_VANILLA } from './support/vanilla.ts'
import { cellsBetween, World } from './support/world.ts'

const CHANNELS: Channel[] = ['sky', 'block']
const [LOW, HIGH] = [vec(-160, -64, -80), vec(-145, 319, 15)]
const NO_LIGHT = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [] }

function captured(changes: object = {}): World {
  const world = new World('1.20')
  const reader = new ChunkReader(world.rules.registry, world.terrain, world.light)
  for (const packet of capturedPackets()) reader.chunk({ ...packet, ...changes })
  return world
}

const onRim = (x: number, z: number): boolean => x === LOW.x || x === HIGH.x || z === LOW.z || z === HIGH.z

/** Dark rock and open sky are most of a world and easy, so the cells in half light are held to the share as well. */
function assertMatches(
  t: TestContext,
  server: World,
  ours: World,
  counts: (channel: Channel, x: number, y: number, z: number) => boolean,
): void {
  const all = { cells: 0, right: 0 }
  const halfLit = { cells: 0, right: 0 }
  for (const [x, y, z] of cellsBetween(LOW, HIGH)) {
    for (const channel of CHANNELS) {
      if (!counts(channel, x, y, z)) continue
      const [want, got] = [server, ours].map(({ terrain }) => terrain.light(channel, x, y, z))
      for (const tally of want % 15 === 0 && got === want ? [all] : [all, halfLit]) {
        tally.cells++
        if (got === want) tally.right++
      }
    }
  }
  t.diagnostic(`${all.right} of ${all.cells} levels match; in half light, ${halfLit.right} of ${halfLit.cells}`)
  assert.ok(halfLit.cells > 2000)
  for (const { cells, right } of [all, halfLit]) assert.ok(right / cells >= 0.999, `${right} of ${cells}`)
}

test('captured stone, deepslate and dirt hold no light', NEEDS_VANILLA, () => {
  const { terrain, blocks } = captured()
  const rock = blocks.mask(['stone', 'deepslate', 'dirt'])
  const count = { rock: 0, litRock: 0, litOther: 0 }
  for (const [x, y, z] of cellsBetween(LOW, HIGH)) {
    const lit = Number(CHANNELS.some((channel) => terrain.light(channel, x, y, z) > 0))
    count.rock += rock[terrain.get(x, y, z)]
    count[rock[terrain.get(x, y, z)] ? 'litRock' : 'litOther'] += lit
  }
  assert.ok(count.rock > 100_000 && count.litOther > 100_000)
  assert.equal(count.litRock, 0)
})

test('chunks that come without light are lit as the server lit them', NEEDS_VANILLA, (t) => {
  const [server, ours] = [captured(), captured(NO_LIGHT)]
  /** Whether the server's light rises cell by cell from here to the rim, so that it may have come from beyond. */
  const fromBeyond = (channel: Channel, x: number, y: number, z: number): boolean => {
    const level = server.terrain.light(channel, x, y, z)
    if (level === 0 || level === 15) return false
    const brighter = FACES.map((face) => offset(face, x, y, z)).filter(
      (next) => server.terrain.light(channel, next.x, next.y, next.z) > level,
    )
    return onRim(x, z) || (brighter.length > 0 && brighter.every((n) => fromBeyond(channel, n.x, n.y, n.z)))
  }
  assertMatches(t, server, ours, (channel, x, y, z) => !fromBeyond(channel, x, y, z))
})

test('given the light at the rim, relighting all within it gives the light of the server', NEEDS_VANILLA, (t) => {
  const [server, ours] = [captured(), captured()]
  const { terrain, blocks } = ours
  for (const [x, y, z] of cellsBetween(offset(LOW, 1, 0, 1), offset(HIGH, -1, 0, -1))) {
    for (const channel of CHANNELS)
      terrain.column(x >> 4, z >> 4)?.setLight(channel, (y >> 4) - terrain.bottom, cellIndex(x, y, z), 0)
    const state = terrain.get(x, y, z)
    terrain.set(x, y, z, blocks.damping[state] === 15 ? 0 : blocks.unknown)
    terrain.set(x, y, z, state)
  }
  ours.light.settle()
  assertMatches(t, server, ours, (_, x, __, z) => !onRim(x, z))
})

const MATERIALS = [
  ...['air', 'air', 'air', 'stone', 'stone', 'stone', 'water', 'oak_leaves', 'glass', 'tinted_glass', 'snow'],
  ...['torch', 'glowstone', 'lava', 'magma_block', 'redstone_torch', 'furnace[lit=true]', 'sea_pickle'],
  ...['oak_slab[type=top]', 'oak_slab[type=bottom]', 'oak_stairs[facing=east]', 'enchanting_table'],
]

test('relighting after each change gives the light of lighting from scratch', () => {
  const triple = (max: number) => fc.tuple(fc.nat(max), fc.nat(max), fc.nat(max)).map((xyz) => vec(...xyz))
  const change = fc.record({
    at: triple(31),
    size: fc.oneof(fc.constant(vec(0, 0, 0)), triple(4), triple(24)),
    block: fc.constantFrom(...MATERIALS),
    settle: fc.boolean(),
  })
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 })
  const property = fc.property(fc.array(change, { minLength: 8, maxLength: 30 }), order, (changes, columns) => {
    const world = World.empty(2, 2)
    world.fill(vec(0, 0, 0), vec(31, 5, 31), 'stone')
    world.fill(vec(0, 20, 0), vec(27, 20, 27), 'stone')
    for (const { at, size, block, settle } of changes) {
      world.fill(at, offset(at, size.x, size.y >> 1, size.z), block)
      if (settle) world.light.settle()
    }
    world.light.settle()
    const fresh = new World()
    fresh.terrain.reset(0, 32, true)
    for (const [sx, sz] of columns.map((n) => [n & 1, n >> 1])) {
      const section = (sy: number) => ({ palette: undefined, get: (i: number) => world.terrain.section(sx, sy, sz)[i] })
      fresh.add(new Column(sx, sz, [section(0), section(1)]))
    }
    for (const [x, y, z] of cellsBetween(vec(0, 0, 0), vec(31, 31, 31))) {
      for (const channel of CHANNELS) {
        const [got, want] = [world.terrain.light(channel, x, y, z), fresh.terrain.light(channel, x, y, z)]
        if (got !== want) assert.fail(`${channel} light at ${x},${y},${z} is ${got}, not ${want}`)
      }
    }
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test('light-byte-order: the fix reads the light as sent, and prismarine-chunk still does not', () => {
  const sent = Uint8Array.from({ length: 2048 }, (_, i) => (i * 37 + (i >> 3)) & 255)
  const levels = Array.from({ length: 4096 }, (_, cell) => (sent[cell >> 1] >> ((cell & 1) * 4)) & 15)
  const packet = { ...NO_LIGHT, skyLightMask: [[0, 2]], skyLight: [Buffer.from(sent)], blockLight: [] }
  assert.deepEqual(readPacketLight(packet, 24).sky[1], sent)

  const modern = new ((loadChunk as Packet)('1.20'))({ minY: -64, worldHeight: 384 })
  modern.loadParsedLight(packet.skyLight, [], packet.skyLightMask, [], [], [])
  const upstream = (cell: number): number => modern.getSkyLight(vec(cell & 15, (cell >> 8) - 64, (cell >> 4) & 15))
  const retire = 'prismarine-chunk has changed. If it now reads light rightly, remove the fix.'
  assert.ok(
    levels.every((level, cell) => upstream(cell ^ 14) === level),
    retire,
  )

  // One section of 1.12: 4 bits a block, a palette of air alone, 256 longs of blocks, block light, sky light.
  const section = [Buffer.from([4, 1, 0, 0x80, 0x02]), Buffer.alloc(2048), sent, sent]
  const old = new ((loadChunk as Packet)('1.12.2'))()
  old.load(Buffer.concat([...section, Buffer.alloc(256)]), 1, true, true)
  assert.deepEqual(readSectionLight(old.sections[0].skyLight), sent, retire)
})
