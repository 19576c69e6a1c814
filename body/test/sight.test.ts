/** What the eyes take in unasked, against a slow reference: nearly all that is plain to see, and nothing sealed off. */
import assert from 'node:assert/strict'
import { type TestContext, test } from 'node:test'
import { skyDarkness } from '../src/rules/block-light.ts'
import { Trait } from '../src/rules/block-traits.ts'
import { cellOf, centre, distance, label, offset, type Vec, vec } from '../src/rules/geometry.ts'
import { Reference } from './support/reference.ts'
import { loadVanilla, NEEDS_VANILLA } from './support/vanilla.ts'
import { cellsBetween, MIDNIGHT, NOON, seeded, Watcher, World } from './support/world.ts'

const WITHIN = 16
const CHECKED = 20

class Tally {
  plain = 0
  readonly missed: string[] = []

  async look(world: World, feet: Vec, timeOfDay: number): Promise<void> {
    const { blocks, terrain } = world
    const { eyes, seen, motion } = new Watcher(world, feet, timeOfDay)
    const reference = new Reference(world, motion.eye, skyDarkness(timeOfDay))
    const head = cellOf(motion.eye)
    const cube = (size: number): Vec[] =>
      [...cellsBetween(offset(head, -size, -size, -size), offset(head, size, size, size))].map((xyz) => vec(...xyz))
    const what = (cell: Vec): string =>
      `${blocks.describe(terrain.get(cell.x, cell.y, cell.z))} at ${label(cell)} from ${Object.values(motion.eye)}`

    eyes.glance()
    for (const cell of cube(WITHIN)) {
      if (distance(centre(cell), motion.eye) > WITHIN || !reference.plainlyVisible(cell)) continue
      this.plain++
      if (seen.at(cell) !== terrain.get(cell.x, cell.y, cell.z)) this.missed.push(what(cell))
    }

    await eyes.survey()
    for (const { x, y, z } of cube(10)) {
      eyes.sees(x, y, z)
      const away = distance(vec(x, y, z), head)
      if (away > 9.5 && away < 10.5) eyes.trace(vec((x - head.x) / away, (y - head.y) / away, (z - head.z) / away), 32)
    }
    const unsealed = reference.unsealed(CHECKED)
    for (const cell of cube(CHECKED).filter((cell) => seen.at(cell) !== blocks.unknown)) {
      if (!unsealed.has(label(cell))) assert.fail(`${what(cell)} is sealed off`)
      if (reference.tooDark(cell)) assert.fail(`${what(cell)} is too dark`)
    }
  }

  assertComplete(t: TestContext): void {
    const share = 1 - this.missed.length / this.plain
    t.diagnostic(`${(share * 100).toFixed(2)}% of ${this.plain} plainly visible blocks were seen`)
    assert.ok(this.plain > 1000)
    assert.ok(share >= 0.99, `Missed, among others:\n${this.missed.slice(0, 30).join('\n')}`)
  }
}

/** Seeded places to stand near the middle of the saved world, off the middle of their cells. */
function* stands(world: World, wanted: (feet: Vec) => boolean): Generator<Vec> {
  const { blocks, terrain } = world
  const random = seeded(1)
  for (;;) {
    const [x, z] = [72 + random() * 48, 72 + random() * 48]
    const free = (y: number): boolean => blocks.is(terrain.get(Math.floor(x), y, Math.floor(z)), Trait.air)
    const ground = (y: number): number => terrain.get(Math.floor(x), y - 1, Math.floor(z))
    const y = Array.from({ length: 200 }, (_, i) => i - 60).find(
      (y) => free(y) && free(y + 1) && blocks.is(ground(y), Trait.cube) && wanted(cellOf(vec(x, y, z))),
    )
    if (y !== undefined) yield vec(x, y, z)
  }
}

let saved: World | undefined
function savedWorld(): World {
  saved ??= new World('1.19.4')
  loadVanilla(saved, 96, 96, 3)
  return saved
}

test('on the surface of a real world', NEEDS_VANILLA, async (t) => {
  const [world, tally] = [savedWorld(), new Tally()]
  const outdoors = stands(world, ({ x, y, z }) => world.terrain.light('sky', x, y, z) > 10)
  for (const time of [NOON, NOON, NOON, NOON, NOON, MIDNIGHT]) await tally.look(world, outdoors.next().value, time)
  tally.assertComplete(t)
})

test('in the caves of a real world, with and without a torch', NEEDS_VANILLA, async (t) => {
  const [world, tally] = [savedWorld(), new Tally()]
  const caves = stands(world, ({ x, y, z }) => y < 50 && world.terrain.light('sky', x, y, z) === 0)
  for (let i = 0; i < 10; i++) {
    const feet = caves.next().value
    if (i % 5 !== 0) world.set(cellOf(feet), 'torch')
    await tally.look(world, feet, NOON)
  }
  tally.assertComplete(t)
})

const CLUTTER = [
  ...['stone', 'stone', 'stone', 'iron_ore', 'oak_log', 'glass', 'tinted_glass', 'oak_leaves', 'water', 'lava', 'mud'],
  ...['oak_slab[type=top]', 'oak_slab[type=bottom]', 'oak_stairs[facing=east]', 'oak_fence', 'cobblestone_wall'],
  ...['oak_door', 'oak_trapdoor[open=true]', 'chest', 'torch', 'poppy', 'snow[layers=3]', 'white_carpet', 'soul_sand'],
]

test('in cluttered random scenes', async (t) => {
  const tally = new Tally()
  const random = seeded(1)
  const below = (n: number): number => Math.floor(random() * n)
  for (let scene = 1; scene <= 6; scene++) {
    const world = World.empty(3, 2)
    world.fill(vec(0, 0, 0), vec(47, 3, 47), 'stone')
    for (let i = 0; i < scene * 250; i++) {
      const at = vec(4 + below(40), 3 + below(10), 4 + below(40))
      const size = i % 12 === 0 ? 4 : 1
      world.fill(at, offset(at, below(size), below(size), below(size)), CLUTTER[below(CLUTTER.length)])
    }
    world.fill(vec(23, 4, 23), vec(24, 6, 24), 'air')
    await tally.look(world, vec(23.3 + random(), 4, 23.3 + random()), scene % 3 === 0 ? MIDNIGHT : NOON)
  }
  tally.assertComplete(t)
})

test('a glance corrects what has changed in view, and what changed in hiding once it shows', () => {
  const world = World.empty(3, 2)
  world.fill(vec(0, 0, 0), vec(47, 3, 47), 'stone')
  const { eyes, seen } = new Watcher(world, vec(24.5, 4, 24.5))
  const [cell, screen] = [vec(34, 4, 24), [vec(28, 4, 18), vec(28, 9, 30)]] as const
  const afterGlance = (): string => {
    eyes.glance()
    return world.blocks.name(seen.at(cell))
  }
  for (const block of ['dirt', 'sand']) {
    world.set(cell, block)
    assert.equal(afterGlance(), block)
  }
  world.fill(...screen, 'stone')
  world.set(cell, 'clay')
  assert.equal(afterGlance(), 'sand')
  world.fill(...screen, 'air')
  assert.equal(afterGlance(), 'clay')
})
