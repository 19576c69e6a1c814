/** Ways in which hidden things have shown, here or in other bodies. tests/fairness has the general test. */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { offset, type Vec, vec } from '../src/rules/geometry.ts'
import { MIDNIGHT, NOON, Watcher, World } from './support/world.ts'

const FEET = vec(24.5, 4, 24.5)

function field(): World {
  const world = World.empty(3, 2)
  world.fill(vec(0, 0, 0), vec(47, 3, 47), 'stone')
  return world
}

async function perceived(world: World, mob: Vec, timeOfDay = NOON): Promise<string> {
  const watcher = new Watcher(world, FEET, timeOfDay)
  watcher.summon('creeper', mob)
  await watcher.eyes.survey()
  watcher.eyes.watch()
  const { now, shapes } = watcher.knowledge.sightings
  return now.length > 0 ? (now[0].inSight ? 'seen' : 'sensed') : shapes.length > 0 ? 'shape' : 'absent'
}

test('a mob behind high roofless walls is absent, until a gap joins it to the open ground', async () => {
  const world = field()
  world.fill(vec(27, 4, 21), vec(33, 6, 27), 'stone')
  world.fill(vec(28, 4, 22), vec(32, 6, 26), 'air')
  assert.equal(await perceived(world, vec(30.5, 4, 24.5)), 'absent')
  world.fill(vec(33, 4, 24), vec(33, 6, 24), 'air')
  assert.equal(await perceived(world, vec(30.5, 4, 24.5)), 'sensed')
})

test('an unlit mob is a shape within 16 on a clear line, and otherwise absent', async () => {
  const world = field()
  assert.equal(await perceived(world, offset(FEET, 11, 0, 0), MIDNIGHT), 'seen')
  assert.equal(await perceived(world, offset(FEET, 15, 0, 0), MIDNIGHT), 'shape')
  assert.equal(await perceived(world, offset(FEET, 17, 0, 0), MIDNIGHT), 'absent')
  world.fill(vec(30, 4, 23), vec(30, 6, 25), 'stone')
  assert.equal(await perceived(world, offset(FEET, 15, 0, 0), MIDNIGHT), 'absent')
})

test('a chunk that has not been sent is neither lit nor open', async () => {
  const world = field()
  world.terrain.remove(2, 1)
  const { eyes } = new Watcher(world, FEET)
  assert.equal(eyes.sees(33, 5, 24), false)
  assert.equal(eyes.trace(vec(1, 0, 0), 20).end, 'unseen')
  assert.equal(await perceived(world, vec(34.5, 4, 24.5)), 'absent')
})

for (const cover of ['soul_sand', 'mud', 'powder_snow', 'snow[layers=8]', 'lava', 'tinted_glass']) {
  test(`a wall of ${cover} hides what is behind it`, async () => {
    const world = field()
    world.fill(vec(26, 4, 22), vec(30, 7, 26), cover)
    world.fill(vec(27, 4, 23), vec(29, 6, 25), 'glowstone')
    const { eyes, seen, motion } = new Watcher(world, offset(FEET, 0, 0.3, 0))
    await eyes.survey()
    assert.equal(world.blocks.name(seen.get(26, 5, 24)), cover.split('[')[0])
    assert.deepEqual([...seen.nearest(world.blocks.mask(['glowstone']), motion.eye, 16)], [])
  })
}

test('infested blocks look like plain ones, and cave air like air', () => {
  const world = field()
  const cell = vec(26, 4, 24)
  const { eyes, seen } = new Watcher(world, FEET)
  for (const [block, looks] of [
    ['infested_stone', 'stone'],
    ['infested_deepslate[axis=x]', 'deepslate[axis=x]'],
    ['cave_air', 'air'],
  ]) {
    world.set(cell, block)
    eyes.glance()
    assert.equal(world.blocks.describe(seen.at(cell)), looks)
  }
})

test('a flood of hidden changes does not delay the noticing of a visible one', () => {
  const world = field()
  const { eyes, seen } = new Watcher(world, FEET)
  eyes.tick()
  world.fill(vec(0, 0, 0), vec(47, 1, 47), 'granite')
  world.set(vec(26, 4, 24), 'sand')
  eyes.tick()
  assert.equal(world.blocks.name(seen.get(26, 4, 24)), 'sand')
  assert.equal(seen.surprises, 1)
})

test('hidden blocks do not use up the count of a search', async () => {
  const world = field()
  world.fill(vec(20, 1, 20), vec(28, 2, 28), 'iron_ore')
  world.set(vec(44, 4, 24), 'iron_ore')
  const { eyes, seen, motion } = new Watcher(world, FEET)
  const ore = world.blocks.mask(['iron_ore'])
  await eyes.search(ore, 32, 1)
  assert.deepEqual([...seen.nearest(ore, motion.eye, 32)], [vec(44, 4, 24)])
})

test('the hand feels no block that was never seen, and none behind a wall', () => {
  const world = field()
  world.fill(vec(0, 8, 0), vec(47, 8, 47), 'stone')
  world.fill(vec(24, 4, 21), vec(24, 5, 21), 'gold_ore')
  world.set(vec(26, 4, 24), 'coal_ore')
  const { eyes, seen } = new Watcher(world, FEET)
  eyes.glance()
  assert.equal(eyes.reach(vec(24, 5, 21)), null)
  world.fill(vec(25, 4, 23), vec(25, 6, 25), 'stone')
  world.set(vec(26, 4, 24), 'diamond_ore')
  assert.equal(eyes.reach(vec(26, 4, 24)), null)
  assert.equal(world.blocks.name(seen.get(26, 4, 24)), 'coal_ore')
})
