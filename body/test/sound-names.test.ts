import assert from 'node:assert/strict'
import { test } from 'node:test'
import { entitySound, soundNames } from '../src/game/fixes/sound-names.ts'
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

/** Near the end of the registry, so that a name too many or too few shifts it. */
const ZOMBIE = { '1.13.1': 578, '1.16.1': 962, '1.16.5': 969, '1.18.1': 1180, '1.19.4': 1431, '1.20.6': 1581 }

test('a version without a list of its own has one made from its neighbour', () => {
  for (const [version, id] of Object.entries(ZOMBIE))
    assert.equal(soundNames(dataFor(version))[id], 'entity.zombie.ambient', version)
  assert.deepEqual(soundNames(dataFor('1.19.3')), [])
})

test("an entity's sound on 1.20.4 is sent plus one", () => {
  assert.equal(entitySound({ soundId: 5 }, dataFor('1.20.4')).soundId, 4)
  assert.equal(entitySound({ soundId: 5 }, dataFor('1.18.2')).soundId, 5)
})

test('the game data still numbers sounds from 1, and still lends 1.19.4 an older list', () => {
  assert.equal(dataFor('1.21.11').sounds[0], undefined)
  assert.equal(dataFor('1.19.4').soundsArray.length, 1321)
})
