import assert from 'node:assert/strict'
import { test } from 'node:test'
import { soundNames } from '../src/game/fixes/sound-names.ts'
import { dataFor } from '../src/rules/registry.ts'

/** The first entry of the game's sound registry. */
const FIRST = {
  '1.12.2': 'ambient.cave',
  '1.18.2': 'ambient.cave',
  '1.20.4': 'entity.allay.ambient_with_item',
  '1.21.11': 'entity.allay.ambient_with_item',
}

test('sound 0 on the wire is the first of the registry on every version', () => {
  for (const [version, name] of Object.entries(FIRST)) assert.equal(soundNames(dataFor(version))[0], name, version)
})

test('the game data still numbers sounds from 1, and still lends 1.19.4 an older list', () => {
  assert.equal(dataFor('1.21.11').sounds[0], undefined)
  assert.equal(dataFor('1.19.4').soundsArray.length, dataFor('1.19.2').soundsArray.length)
  assert.deepEqual(soundNames(dataFor('1.19.4')), [])
})
