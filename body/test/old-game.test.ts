/** A game from before 1.13, fed to the body as the wire carries it. */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import loadChunk from 'prismarine-chunk'
import { ChunkReader } from '../src/game/chunk-reader.ts'
import type { Packet } from '../src/game/packets.ts'
import { Breath, FULL_AIR } from '../src/rules/breath.ts'
import { digRate, PLAIN } from '../src/rules/digging.ts'
import { dropsOf } from '../src/rules/drops.ts'
import { vec } from '../src/rules/geometry.ts'
import type { Item } from '../src/rules/items.ts'
import { modernBiome } from '../src/rules/old/biomes.ts'
import { metadataKeys } from '../src/rules/old/metadata.ts'
import { blocksPlacedBy } from '../src/rules/placing.ts'
import { dataFor } from '../src/rules/registry.ts'
import { World } from './support/world.ts'

const today = dataFor('1.21.11')
const Id = { stone: 1, bed: 26, stairs: 53, chest: 54, door: 64, fence: 85, pane: 102, tallPlant: 175 }
const Y = 5

/** x, y, z, id and bits. */
type Cell = [number, number, number, number, number?]

class OldWorld extends World {
  readonly reader: ChunkReader

  constructor() {
    super('1.12.2')
    this.terrain.reset(0, 256, true)
    this.reader = new ChunkReader(this.rules.registry, this.terrain, this.light)
  }

  receive(sx: number, cells: Cell[], blockEntities: Packet[] = []): void {
    const chunk = new ((loadChunk as Packet)('1.12.2'))()
    for (const [x, y, z, id, bits = 0] of cells) chunk.setBlockStateId(vec(x & 15, y, z), id * 16 + bits)
    this.reader.chunk({ x: sx, z: 0, groundUp: true, bitMap: chunk.getMask(), chunkData: chunk.dump(), blockEntities })
  }

  change(...[x, y, z, id, bits = 0]: Cell): void {
    this.terrain.set(x, y, z, id * 16 + bits)
  }

  look(x: number, y: number, z: number): Record<string, string> {
    const state = this.terrain.get(x, y, z)
    return { name: this.blocks.name(state), ...this.blocks.properties(state) }
  }
}

const nbt = (fields: Record<string, number>): Packet => ({
  value: Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, { value }])),
})

test('every block, item and biome has a name that the game has today', () => {
  const { blocks, items, registry } = new OldWorld().rules
  const biomes = registry.biomesArray.map(({ name }) => modernBiome(name))
  assert.deepEqual(
    [...blocks.kinds.keys()].filter((name) => !today.blocksByName[name]),
    [],
  )
  assert.deepEqual(
    [...items.names].filter((name) => !today.itemsByName[name]),
    [],
  )
  assert.deepEqual(
    biomes.filter((name) => !today.biomesByName[name]),
    [],
  )
  for (const { id, name } of registry.blocksArray) assert.notEqual(blocks.perceived(id * 16), blocks.unknown, name)
})

test('the kinds under one id have their own drops, tools and items', () => {
  const { blocks, items } = new OldWorld().rules
  const kind = (name: string) => blocks.kind(blocks.parse(name))
  for (const name of ['granite', 'birch_sapling', 'spruce_slab', 'iron_ore', 'sugar_cane', 'lime_wool'])
    assert.deepEqual(dropsOf(kind(name), items), [name])
  const ticks = (block: string, name: string): number =>
    Math.ceil(1 / digRate(kind(block), { name, enchantments: {} } as Item, items, PLAIN))
  assert.equal(ticks('cobblestone_slab', 'stone_pickaxe'), 15)
  assert.equal(ticks('red_terracotta', 'stone_pickaxe'), 10)
  assert.equal(ticks('oak_leaves', 'iron_hoe'), ticks('oak_leaves', 'stick'))
  assert.deepEqual(blocksPlacedBy('white_bed', blocks), ['white_bed'])
})

test("a door's halves share their state, and its shape follows", () => {
  const world = new OldWorld()
  world.receive(0, [
    [1, Y, 1, Id.door, 1],
    [1, Y + 1, 1, Id.door, 8],
  ])
  const whole = { name: 'oak_door', facing: 'south', hinge: 'left', open: 'false', powered: 'false' }
  assert.deepEqual(world.look(1, Y + 1, 1), { ...whole, half: 'upper' })
  world.change(1, Y, 1, Id.door, 5)
  for (const [y, half] of [
    [Y, 'lower'],
    [Y + 1, 'upper'],
  ] as const) {
    assert.deepEqual(world.look(1, y, 1), { ...whole, half, open: 'true' })
    assert.deepEqual(world.blocks.boxes(world.terrain.get(1, y, 1)), [[0.8125, 0, 0, 1, 1, 1]])
  }
})

test('fences and panes reach for their neighbours, also across the edge of a chunk', () => {
  const world = new OldWorld()
  world.receive(0, [
    [15, Y, 1, Id.fence],
    [15, Y, 0, Id.stone],
    [14, Y, 1, Id.pane],
  ])
  const arms = (x: number): string[] =>
    Object.entries(world.look(x, Y, 1))
      .flatMap(([side, on]) => (on === 'true' ? side : []))
      .sort()
  assert.deepEqual([arms(15), arms(14)], [['north'], []])
  world.receive(1, [[16, Y, 1, Id.fence]])
  assert.deepEqual([arms(15), arms(16)], [['east', 'north'], ['west']])
  world.change(15, Y, 1, Id.pane)
  assert.deepEqual([arms(14), arms(15), arms(16)], [['east'], ['north', 'west'], []])
})

test('stairs turn corners, chests pair up, and a tall plant is one plant', () => {
  const world = new OldWorld()
  world.receive(0, [
    [1, Y, 1, Id.stairs, 0],
    [5, Y, 5, Id.chest, 2],
    [6, Y, 5, Id.chest, 2],
    [9, Y, 9, Id.tallPlant, 2],
    [9, Y + 1, 9, Id.tallPlant, 8],
  ])
  assert.equal(world.look(1, Y, 1).shape, 'straight')
  world.change(2, Y, 1, Id.stairs, 3)
  assert.equal(world.look(1, Y, 1).shape, 'outer_left')
  assert.deepEqual([world.look(5, Y, 5).type, world.look(6, Y, 5).type], ['left', 'right'])
  assert.deepEqual(world.look(9, Y + 1, 9), { name: 'tall_grass', half: 'upper' })
})

test("a bed has its block entity's colour, and keeps it when someone lies down", () => {
  const world = new OldWorld()
  world.receive(0, [[1, Y, 1, Id.bed, 8]], [nbt({ x: 1, y: Y, z: 1, color: 11 })])
  world.change(1, Y, 1, Id.bed, 12)
  assert.deepEqual(world.look(1, Y, 1), { name: 'blue_bed', facing: 'south', part: 'head', occupied: 'true' })
  world.change(3, Y, 1, Id.bed)
  world.reader.blockEntity(vec(3, Y, 1), nbt({ color: 0 }))
  assert.equal(world.look(3, Y, 1).name, 'white_bed')
})

test("a mob's metadata is named on versions whose data does not name it", () => {
  const index = (version: string, mob: string, key: string): number => metadataKeys(dataFor(version), mob).indexOf(key)
  assert.equal(index('1.12.2', 'creeper', 'swell_dir'), 12)
  assert.equal(index('1.12.2', 'skeleton', 'living_entity_flags'), 6)
  assert.equal(index('1.12.2', 'skeleton', 'pose'), -1)
  for (const [mob, key] of [
    ['sheep', 'wool'],
    ['wolf', 'owneruuid'],
    ['zombie', 'baby'],
  ])
    assert.equal(index('1.18.2', mob, key), index('1.19.4', mob, key))
})

test('breath is counted when the server does not count it', () => {
  const { blocks } = new OldWorld()
  const breath = new Breath(blocks)
  const dive = (breathesWater: boolean): number => {
    for (let i = 0; i < 100; i++) breath.tick(blocks.parse('water'), breathesWater)
    return breath.air(FULL_AIR)
  }
  assert.deepEqual([dive(false), dive(true), dive(false)], [200, FULL_AIR, 200])
  assert.deepEqual([breath.air(250), dive(false)], [250, FULL_AIR])
})
