import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Vec3 } from 'vec3'
import { breakBlock } from '../../src/blocks/breaking.ts'
import { data } from '../../src/data/registry.ts'
import { smelting } from '../../src/data/smelting.ts'
import { Random } from '../../src/math/random.ts'
import { handlePacket } from '../../src/player/handlers.ts'
import { openStage } from '../stage.ts'

test('every item can be used on a block and in the air, and every block can be broken', async (t) => {
  const stage = await openStage(t)
  const { game } = stage.server
  const [player] = game.players
  const cell = new Vec3(0, -60, 2)
  const click = {
    hand: 0,
    location: { x: 0, y: -61, z: 2 },
    direction: 1,
    cursorX: 0.5,
    cursorY: 1,
    cursorZ: 0.5,
    sequence: 0,
  }
  await stage.bot.settle()
  t.mock.method(player.connection, 'sendEncoded', () => {})
  for (const { name } of data.itemsArray.slice(1)) {
    assert.ok((smelting(name, 'furnace')?.result ?? name) in data.itemsByName, name)
    player.equip('mainhand', { name, count: 1 })
    handlePacket(player, 'block_place', click)
    handlePacket(player, 'use_item', { hand: 0, sequence: 0, rotation: { x: 0, y: 0 } })
    stage.run('setblock 0 -60 2 air', 'kill @e[type=!player]')
  }
  for (const { maxStateId } of data.blocksArray) {
    game.blocks.set(cell, maxStateId)
    breakBlock(game, cell)
    stage.run('kill @e[type=!player]')
  }
})

test('every mob can be summoned, live a while and die', async (t) => {
  const stage = await openStage(t)
  stage.run('effect give Bot resistance infinite 4')
  for (const [i, { name }] of data.entitiesArray.entries())
    stage.run(`summon ${name} ${(i % 12) * 3} -60 ${Math.floor(i / 12) * 3}`)
  assert.ok(stage.count('type=!player') > 80)
  await stage.ticks(60)
  stage.run('kill @e[type=!player]', 'kill @e[type=!player]')
  await stage.ticks(21)
  assert.equal(stage.count('type=!player'), 0)
})

test('random clicks in a chest neither make nor lose an item', async (t) => {
  const stage = await openStage(t)
  const [player] = stage.server.game.players
  const random = new Random('clicks')
  stage.run('setblock 0 -60 2 chest', 'give Bot dirt 500', 'give Bot egg 100', 'give Bot shears 5')
  await stage.bot.useOn([0, -60, 2])
  for (let i = 0; i < 3000; i++) {
    const mode = random.pick([0, 0, 0, 1, 1, 2, 3, 5, 5, 5, 5, 6, 9])
    const mouseButton = random.pick(mode === 5 ? [0, 1, 1, 1, 2, 4, 5, 6] : [0, 1, 1, 8, 40, -1])
    const { id: windowId, stateId } = player.window
    handlePacket(player, 'window_click', {
      windowId,
      stateId,
      slot: random.int(-2, 64),
      mode,
      mouseButton,
      changedSlots: [],
    })
  }
  const all = [...player.window.slots.map(({ item }) => item), player.window.carried, player.equipped('offhand')]
  const total = (name: string) => all.reduce((sum, item) => sum + (item?.name === name ? item.count : 0), 0)
  assert.deepEqual(['dirt', 'egg', 'shears'].map(total), [500, 100, 5])
})
