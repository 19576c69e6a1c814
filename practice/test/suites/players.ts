import assert from 'node:assert/strict'
import { once } from 'node:events'
import { describe, test } from 'node:test'
import { type Cell, openStage, type Stage } from '../stage.ts'

async function isRefused(stage: Stage, to: Cell, onGround = true): Promise<boolean> {
  await stage.ticks(1)
  await stage.bot.forget()
  await stage.bot.move(to, onGround)
  return stage.bot.got('position').length > 0
}

describe('movement', () => {
  test('honest moves get no answer, and others a teleport back', async (t) => {
    const stage = await openStage(t)
    stage.run('fill 2 -60 -3 2 -58 3 stone', 'setblock 0 -60 1 stone_slab')
    assert.equal(await isRefused(stage, [1.7, -60, 0.5]), false, 'up to a wall')
    assert.equal(await isRefused(stage, [1.75, -60, 0.5]), true, 'into it')
    assert.equal(await isRefused(stage, [3.5, -60, 0.5]), true, 'through it')
    assert.equal(await isRefused(stage, [-10, -60, 0.5]), true, 'too far')
    assert.equal(await isRefused(stage, [0.5, -60, 0.5]), false, 'back')
    assert.equal(await isRefused(stage, [0.5, -59.5, 1.2]), false, 'onto a slab')
  })

  test('moves are ignored until a teleport is confirmed', async (t) => {
    const stage = await openStage(t)
    stage.bot.wire.write('position', { x: 0.7, y: -60, z: 0.5, flags: { onGround: true } })
    stage.run('tp Bot 2 -60 0')
    await stage.bot.settle()
    assert.equal(stage.number('Pos[0]'), 2.5)
  })

  test('hanging in the air for four seconds is a kick', async (t) => {
    const stage = await openStage(t)
    await stage.bot.move([0.5, -58, 0.5], false)
    stage.run('tick step 90')
    assert.equal(await stage.bot.kicked(), 'multiplayer.disconnect.flying')
  })

  test('a fall costs a point for each block beyond three, and is counted', async (t) => {
    const stage = await openStage(t)
    stage.run('scoreboard objectives add hurt minecraft.custom:minecraft.damage_taken', 'tp Bot 0 -53 0')
    await stage.bot.settle()
    await stage.bot.move([0.5, -56, 0.5], false)
    await stage.bot.move([0.5, -60, 0.5])
    assert.equal(stage.number('Health'), 16)
    assert.equal(stage.run('scoreboard players get Bot hurt'), 'Bot has 40 [hurt]')
  })

  test('a teleport brings the new chunks, nearest first, while time is frozen', async (t) => {
    const stage = await openStage(t)
    await stage.bot.forget()
    stage.run('tp Bot 16000 -60 -16000')
    await stage.bot.settle()
    const chunks = stage.bot.got('map_chunk')
    assert.deepEqual([chunks[0].x, chunks[0].z], [1000, -1000])
    assert.equal(stage.bot.got('unload_chunk').length, chunks.length)
    assert.ok(stage.server.game.world.loadedCount <= 81)
  })
})

describe('company', () => {
  test('players see each other move, sneak, hold things and leave', async (t) => {
    const stage = await openStage(t)
    const friend = await stage.join('Friend')
    await friend.send('player_input', { inputs: { shift: true } })
    await friend.look(90, 0)
    await friend.move([1, -60, 0.5])
    stage.run('give Friend stick')
    await stage.ticks(2)
    const [id] = stage.bot.shown('player')
    const about = (name: string) => stage.bot.got(name).findLast(({ entityId }) => entityId === id)
    assert.equal(about('entity_metadata').metadata[0].value, 2)
    assert.equal(about('entity_head_rotation').headYaw, 64)
    assert.equal(about('entity_equipment').equipments[0].item.itemCount, 1)
    friend.wire.end()
    await once(stage.bot.wire, 'player_remove')
    assert.deepEqual(stage.bot.got('entity_destroy'), [{ entityIds: [id] }])
  })

  test('chat reaches everyone and a whisper only its target', async (t) => {
    const stage = await openStage(t)
    const [friend, other] = [await stage.join('Friend'), await stage.join('Other')]
    friend.wire.chat('hello')
    await friend.send('chat_command', { command: 'msg Bot psst' })
    await Promise.all([stage.bot.settle(), other.settle()])
    assert.equal(other.got('player_chat')[0].plainMessage, 'hello')
    assert.deepEqual(
      [stage.bot, other].map((client) => client.got('profileless_chat').length),
      [1, 0],
    )
  })

  test('spam, illegal characters and a second login are kicks', async (t) => {
    const stage = await openStage(t)
    for (let line = 0; line < 10; line++) stage.bot.wire.chat('spam')
    await stage.bot.settle()
    stage.bot.wire.chat('one too many')
    assert.equal(await stage.bot.kicked(), 'disconnect.spam')
    const rude = await stage.join('Rude')
    rude.wire.chat('§4red')
    assert.equal(await rude.kicked(), 'multiplayer.disconnect.illegal_characters')
    const kicked = (await stage.join('Twin')).kicked()
    await stage.join('Twin')
    assert.equal(await kicked, 'multiplayer.disconnect.duplicate_login')
  })
})

describe('what a client claims', () => {
  test('sneaking is ignored until it has loaded, and a click on a creature overrules it', async (t) => {
    const stage = await openStage(t)
    const { bot } = stage
    const [player] = stage.server.game.players
    stage.run('kill Bot')
    await bot.send('client_command', { actionId: 'perform_respawn' })
    await bot.send('player_input', { inputs: { shift: true } })
    assert.equal(player.sneaking, false)
    await bot.send('player_loaded')
    await bot.send('player_input', { inputs: { shift: true } })
    assert.equal(player.sneaking, true)
    stage.run('summon cow 1 -60 1')
    await bot.touch('cow', false)
    assert.equal(player.sneaking, false)
  })

  test('a signed message that was never sent to it is a kick', async (t) => {
    const { bot } = await openStage(t)
    const seen = { offset: 1, acknowledged: Buffer.alloc(3), checksum: 0 }
    bot.wire.write('chat_message', { message: 'hello', timestamp: 0n, salt: 0n, ...seen })
    assert.equal(await bot.kicked(), 'multiplayer.disconnect.chat_validation_failed')
  })
})

describe('staying alive', () => {
  test('eating takes 32 ticks, and a full belly heals', async (t) => {
    const stage = await openStage(t)
    stage.run('effect give Bot hunger 2 199')
    await stage.ticks(45)
    const hungry = stage.number('foodLevel')
    assert.ok(hungry < 18)
    stage.run('damage Bot 4')
    await stage.hold('cooked_beef')
    await stage.bot.use()
    await stage.ticks(31)
    assert.deepEqual([stage.number('foodLevel'), stage.number('Health')], [hungry, 16])
    await stage.ticks(60)
    assert.deepEqual([stage.carried('cooked_beef'), stage.number('Health')], [0, 20])
  })

  test('air lasts fifteen seconds', async (t) => {
    const stage = await openStage(t)
    stage.run('fill -1 -61 -1 1 -58 1 glass', 'fill 0 -60 0 0 -59 0 water')
    await stage.ticks(319)
    assert.equal(stage.number('Health'), 20)
    await stage.ticks(1)
    assert.equal(stage.number('Health'), 18)
  })

  test('lava kills, the items fall, and the player comes back at spawn', async (t) => {
    const stage = await openStage(t)
    stage.run('tp Bot 9 -60 9', 'setblock 9 -60 9 lava', 'give Bot netherite_ingot')
    await stage.ticks(70)
    assert.equal(stage.bot.got('death_combat_event')[0].message.value.translate.value, 'death.attack.lava')
    await stage.bot.send('client_command', { actionId: 'perform_respawn' })
    assert.deepEqual(
      [stage.number('Health'), stage.data('Pos'), stage.dropped('netherite_ingot')],
      [20, '[0.5d, -60.0d, 0.5d]', 1],
    )
  })

  test('a bed refuses by day and near monsters, and otherwise ends the night', async (t) => {
    const stage = await openStage(t)
    const refusal = async () => {
      await stage.bot.useOn([0, -60, 2])
      return stage.bot.got('system_chat').at(-1).content.value.translate.value
    }
    await stage.hold('red_bed')
    await stage.bot.useOn([0, -61, 2])
    assert.equal(await refusal(), 'block.minecraft.bed.no_sleep')
    stage.run('time set night', 'summon zombie 5 -60 5 {NoAI:1b}')
    assert.equal(await refusal(), 'block.minecraft.bed.not_safe')
    stage.run('tp @e[type=zombie] 20 -60 20')
    assert.equal(await refusal(), 'sleep.skipping_night')
    await stage.ticks(101)
    assert.equal(stage.run('time query day'), 'The time is 1')
    stage.expectBlock([0, -60, 3], 'red_bed[part=head,occupied=false]')
  })

  test('a fish is caught only while it bites', async (t) => {
    const stage = await openStage(t)
    stage.run('fill -5 -62 2 5 -61 14 water')
    await stage.hold('fishing_rod')
    await stage.bot.use(0, 10)
    while (stage.bot.got('world_particles').length === 0 && stage.server.game.time < 800) await stage.ticks(10)
    await stage.bot.use(0, 10)
    await stage.ticks(40)
    assert.equal(stage.carried('*'), 2)
    await stage.bot.use(0, 10)
    await stage.ticks(40)
    await stage.bot.use(0, 10)
    assert.equal(stage.count('type=item'), 0)
  })
})
