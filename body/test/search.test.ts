import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { vec } from '../src/rules/geometry.ts'
import { Watcher, World } from './support/world.ts'

test('a wide search that finds nothing lets the connection be served meanwhile', async (t) => {
  const world = World.empty(3, 2)
  world.fill(vec(0, 0, 0), vec(47, 3, 47), 'stone')
  world.fill(vec(1, 1, 1), vec(46, 1, 46), 'iron_ore')
  const { eyes, seen, motion } = new Watcher(world, vec(24.5, 4, 24.5))
  const ore = world.blocks.mask(['iron_ore'])
  // A machine on which each step of the search takes a millisecond.
  let now = 0
  t.mock.method(performance, 'now', () => now++)
  let [turns, done] = [0, false]
  void eyes.search(ore, 64, 1).then(() => {
    done = true
  })
  for (; !done; turns++) await nextTurn()
  assert.ok(turns >= 3, `${turns} turns`)
  assert.deepEqual([...seen.nearest(ore, motion.eye, 64)], [])
})
