import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { Knowledge } from '../src/knowledge/knowledge.ts'
import { Store } from '../src/knowledge/store.ts'
import { Blocks } from '../src/rules/blocks.ts'
import { dataFor } from '../src/rules/registry.ts'

function open(home, version, dimension = 'overworld') {
  const blocks = new Blocks(dataFor(version))
  const store = new Store(home, assert.fail)
  const knowledge = new Knowledge(store, blocks, [])
  knowledge.enter('world', dimension)
  return { blocks, store, knowledge }
}

function scratch(t) {
  const home = mkdtempSync(join(tmpdir(), 'golem-'))
  t.after(() => rmSync(home, { recursive: true, force: true }))
  return home
}

test('what was seen opens whole on another game version, and only in its own dimension', (t) => {
  const home = scratch(t)
  const old = open(home, '1.19.4')
  const stairs = 'oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]'
  old.knowledge.seen.record(-17, -60, 33, old.blocks.parse(stairs))
  Array.from(old.knowledge.seen.save())
  old.store.close()
  for (const [dimension, expected] of [
    ['overworld', stairs],
    ['the_nether', 'unknown'],
  ]) {
    const { blocks, store, knowledge } = open(home, '1.21.11', dimension)
    assert.equal(blocks.describe(knowledge.seen.get(-17, -60, 33)), expected)
    assert.equal(knowledge.seen.get(-17, -60, 34), blocks.unknown)
    store.close()
  }
})

test('a full disk refuses the write, keeps what was there, and recovers', (t) => {
  const { store, knowledge } = open(scratch(t), '1.21.11')
  const mark = (name) =>
    knowledge.waypoints.set({ name, at: { x: 0, y: 0, z: 0 }, kind: 'place', note: 'n'.repeat(400) })
  // SQLite gives the same error at this limit as on a full disk.
  store.all('PRAGMA max_page_count = 1')
  let saved = 0
  assert.throws(
    () => {
      for (; saved < 1000; saved++) mark(`w${saved}`)
    },
    { reason: 'disk-full' },
  )
  assert.deepEqual([knowledge.waypoints.all.length, knowledge.journal.count], [saved, saved])
  store.all('PRAGMA max_page_count = 100000')
  mark('later')
  assert.ok(knowledge.waypoints.get('later'))
  store.close()
})

test('a write that fails half-way leaves nothing, and the next one works', (t) => {
  const { store } = open(scratch(t), '1.21.11')
  const halfWay = () => {
    store.setFact('first', 'lost')
    throw new Error('interrupted')
  }
  assert.throws(() => store.write(halfWay), /interrupted/)
  store.setFact('second', 'kept')
  assert.deepEqual([store.fact('first'), store.fact('second')], [undefined, 'kept'])
  store.close()
})
