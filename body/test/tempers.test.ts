import assert from 'node:assert/strict'
import { test } from 'node:test'
import { modernMobName, temperOf } from '../src/rules/mobs.ts'
import { dataFor } from '../src/rules/registry.ts'

test("every mob has a temper, whatever the game data's category", () => {
  for (const version of ['1.18.2', '26.1']) {
    const mobs = dataFor(version).entitiesArray.filter(({ type }) => !/^(other|projectile|living)$/.test(type))
    assert.ok(mobs.length > 70)
    const unsorted = mobs.map(({ name }) => name).filter((name) => temperOf(modernMobName(name)) === 'object')
    assert.deepEqual(unsorted, [], version)
  }
  assert.notEqual(dataFor('1.18.2').entitiesByName.zombie.category, 'Hostile mobs')
  assert.deepEqual(['zombie', 'cow', 'end_crystal'].map(temperOf), ['hostile', 'passive', 'object'])
})
