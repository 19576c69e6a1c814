import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { type Cell, FACE, openStage, type Stage } from '../stage.ts'

const [START, FINISH] = [0, 2]
const AHEAD: Cell = [0, -60, 2]
const UNDER: Cell = [0, -61, 2]

async function dig(stage: Stage, cell: Cell, ticks: number): Promise<void> {
  await stage.bot.act(START, cell)
  await stage.ticks(ticks)
  await stage.bot.act(FINISH, cell)
}

describe('digging', () => {
  test('a finished dig breaks the block, wears the tool and is acknowledged after the change', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 0 -60 1 iron_ore', 'give Bot iron_pickaxe')
    await dig(stage, [0, -60, 1], 15)
    const order = stage.bot.log.map(({ name }) => name)
    assert.ok(order.lastIndexOf('block_change') < order.lastIndexOf('acknowledge_player_digging'))
    assert.equal(stage.carried('iron_pickaxe[damage=1]'), 1)
    await stage.bot.move([0.5, -60, 1.5])
    await stage.ticks(5)
    assert.equal(stage.carried('raw_iron'), 0)
    await stage.ticks(10)
    assert.equal(stage.carried('raw_iron'), 1)
    assert.equal(stage.bot.got('collect').length, 1)
    assert.deepEqual(stage.bot.got('update_light'), [])
  })

  test('a dig finished early completes only when its full time is up', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 0 -60 2 oak_log')
    await dig(stage, AHEAD, 20)
    await stage.ticks(37)
    stage.expectBlock(AHEAD, 'oak_log')
    await stage.ticks(3)
    stage.expectBlock(AHEAD, 'air')
  })

  test('too poor a tool loses the drop, and a tool breaks on its last use', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 0 -60 2 iron_ore', 'give Bot wooden_pickaxe[damage=58]')
    await dig(stage, AHEAD, 150)
    stage.expectBlock(AHEAD, 'air')
    assert.equal(stage.count('type=item') + stage.carried('wooden_pickaxe'), 0)
  })

  test('a block out of reach is acknowledged and left alone', async (t) => {
    const stage = await openStage(t)
    await dig(stage, [0, -61, 6], 30)
    stage.expectBlock([0, -61, 6], 'grass_block')
    assert.equal(stage.bot.got('acknowledge_player_digging').length, 2)
  })

  test('digging is five times slower off the ground', async (t) => {
    const stage = await openStage(t)
    await stage.bot.move([0.5, -59.8, 0.5], false)
    await dig(stage, UNDER, 18)
    stage.expectBlock(UNDER, 'grass_block')
  })
})

describe('placing', () => {
  const cases: [string, number, number, string][] = [
    ['oak_log', FACE.north, 0.5, 'oak_log[axis=z]'],
    ['furnace', FACE.north, 0.5, 'furnace[facing=north]'],
    ['oak_stairs', FACE.north, 0.9, 'oak_stairs[facing=south,half=top]'],
    ['stone_slab', FACE.north, 0.1, 'stone_slab[type=bottom]'],
    ['torch', FACE.north, 0.5, 'wall_torch[facing=north]'],
    ['ladder', FACE.north, 0.5, 'ladder[facing=north]'],
    ['lever', FACE.north, 0.5, 'lever[face=wall,facing=north]'],
    ['oak_sign', FACE.north, 0.5, 'oak_wall_sign[facing=north]'],
    ['oak_fence', FACE.north, 0.5, 'oak_fence[south=true,north=false]'],
    ['oak_leaves', FACE.north, 0.5, 'oak_leaves[persistent=true]'],
    ['wheat_seeds', FACE.north, 0.5, 'air'],
  ]
  test('blocks take their state from the click and their neighbours', async (t) => {
    const stage = await openStage(t)
    for (const [item, face, height, block] of cases) {
      stage.run('setblock 0 -60 3 stone', 'setblock 0 -60 2 air')
      await stage.hold(item)
      await stage.bot.useOn([0, -60, 3], face, height)
      stage.expectBlock(AHEAD, block)
    }
  })

  test('a block is not placed in a body, and both cells are sent back', async (t) => {
    const stage = await openStage(t)
    await stage.hold('stone')
    await stage.bot.useOn([0, -61, 0])
    assert.equal(stage.carried('stone'), 1)
    assert.equal(stage.bot.got('block_change').length, 2)
  })

  test('two slabs make a double slab', async (t) => {
    const stage = await openStage(t)
    await stage.hold('oak_slab 2')
    await stage.bot.useOn(UNDER)
    await stage.bot.useOn(AHEAD)
    stage.expectBlock(AHEAD, 'oak_slab[type=double]')
  })

  test('a door has two halves that open and break together', async (t) => {
    const stage = await openStage(t)
    await stage.hold('oak_door')
    await stage.bot.useOn(UNDER)
    await stage.bot.useOn(AHEAD)
    stage.expectBlock([0, -59, 2], 'oak_door[half=upper,facing=south,open=true]')
    stage.run('setblock 0 -59 2 air')
    stage.expectBlock(AHEAD, 'air')
    assert.equal(stage.dropped('oak_door'), 1)
  })

  test('an iron door opens to a button and closes again', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 0 -60 2 iron_door', 'setblock 0 -59 2 iron_door[half=upper]')
    stage.run('setblock 1 -59 2 stone', 'setblock 1 -59 1 stone_button[facing=north]')
    await stage.bot.useOn(AHEAD)
    stage.expectBlock(AHEAD, 'iron_door[open=false]')
    await stage.bot.useOn([1, -59, 1])
    stage.expectBlock(AHEAD, 'iron_door[open=true]')
    await stage.ticks(20)
    stage.expectBlock(AHEAD, 'iron_door[open=false]')
  })

  test('a sign takes text only while its editor is open', async (t) => {
    const stage = await openStage(t)
    const write = (text1: string) =>
      stage.bot.send('update_sign', {
        location: { x: 0, y: -60, z: 2 },
        isFrontText: true,
        text1,
        text2: '',
        text3: '',
        text4: '',
      })
    await stage.hold('oak_sign')
    await stage.bot.useOn(UNDER)
    await write('first')
    await write('second')
    assert.match(stage.run('data get block 0 -60 2 front_text.messages[0]'), /"first"$/)
  })
})

describe('blocks on their own', () => {
  test('water runs seven blocks, and dries up when its source is taken', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 0 -60 2 water')
    await stage.ticks(40)
    stage.expectBlock([7, -60, 2], 'water[level=7]')
    stage.expectBlock([8, -60, 2], 'air')
    await stage.hold('bucket')
    await stage.bot.use(0, 25)
    assert.equal(stage.carried('water_bucket'), 1)
    await stage.ticks(80)
    stage.expectBlock([3, -60, 2], 'air')
    await stage.bot.use(0, 40)
    stage.expectBlock(AHEAD, 'water[level=0]')
  })

  test('water heads for a nearby drop, and turns a lava source to obsidian', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 12 -61 0 lava', 'setblock 10 -60 0 water')
    await stage.ticks(20)
    stage.expectBlock([12, -61, 0], 'obsidian')
    stage.run('setblock 22 -61 0 air', 'setblock 20 -60 0 water')
    await stage.ticks(20)
    stage.expectBlock([19, -60, 0], 'air')
    stage.expectBlock([22, -61, 0], 'water[level=8]')
  })

  test('gravel falls, and breaks on a torch', async (t) => {
    const stage = await openStage(t)
    stage.run('fill 5 -55 0 5 -54 0 gravel', 'setblock 7 -60 0 torch', 'setblock 7 -55 0 gravel')
    await stage.ticks(40)
    stage.expectBlock([5, -59, 0], 'gravel')
    assert.equal(stage.dropped('gravel'), 1)
  })

  test('leaves know their distance from a log, and decay without one', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 5 -58 0 oak_log', 'fill 6 -58 0 8 -58 0 oak_leaves')
    stage.run('gamerule random_tick_speed 0')
    await stage.ticks(5)
    stage.expectBlock([8, -58, 0], 'oak_leaves[distance=3,persistent=false]')
    stage.run('setblock 5 -58 0 air', 'gamerule random_tick_speed 1000')
    await stage.ticks(80)
    stage.expectBlock([8, -58, 0], 'air')
  })

  test('wheat is tilled for, sown, grown and harvested', async (t) => {
    const stage = await openStage(t)
    stage.run('setblock 2 -61 2 water')
    for (const item of ['stone_hoe', 'wheat_seeds']) {
      await stage.hold(item)
      await stage.bot.useOn(UNDER)
    }
    await stage.hold('bone_meal')
    await stage.bot.useOn(AHEAD)
    assert.equal(stage.carried('bone_meal'), 0)
    stage.run('gamerule random_tick_speed 2000')
    await stage.ticks(200)
    stage.expectBlock(UNDER, 'farmland[moisture=7]')
    await stage.bot.act(START, AHEAD)
    assert.equal(stage.dropped('wheat'), 1)
  })
})
