/** The operator's terms, where a scenario cannot reach. tests/recording plays a whole run under them. */
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { Store } from '../src/knowledge/store.ts'
import { Switches } from '../src/reflexes/switches.ts'
import { Life } from '../src/run/life.ts'
import { Run } from '../src/run/run.ts'
import type { Settings } from '../src/settings.ts'

const home = mkdtempSync(join(tmpdir(), 'golem-run-'))
after(() => rmSync(home, { recursive: true }))

test('a life keeps its milestones across restarts, and only removing its file gives another', () => {
  const file = join(home, 'one-life.json')
  new Life(home).reach('planks')
  new Life(home).reach('log')
  assert.equal(new Life(home).refusal, undefined)
  new Life(home).end()
  new Life(home).reach('diamond')
  assert.deepEqual(new Life(home).refusal?.fields, { milestones: ['log', 'planks'] })
  writeFileSync(file, '{"format":1,"ov')
  assert.match(new Life(home).refusal?.message ?? '', /cannot be read/)
  rmSync(file)
  assert.equal(new Life(home).refusal, undefined)
})

test('a bare run keeps reflexes off, and leaves the choices of other runs alone', () => {
  const store = new Store(home, assert.fail)
  const switches = new Switches(store)
  const parts = { switches, events: { on() {} } } as unknown as ConstructorParameters<typeof Run>[0]
  new Run(parts, { bare: true } as Settings)
  assert.throws(() => switches.set(['combat'], true), { reason: 'reflexes-off' })
  assert.deepEqual([switches.isOn('combat'), new Switches(store).isOn('combat')], [false, true])
  store.close()
})
