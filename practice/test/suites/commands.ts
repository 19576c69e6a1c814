import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { openStage } from '../stage.ts'

const SCRIPT: [command: string, reply: string][] = [
  ['fill 2 -60 2 4 -58 4 stone hollow', 'Successfully filled 26 block(s)'],
  ['fill 2 -60 2 4 -58 4 dirt keep', 'Successfully filled 1 block(s)'],
  ['fill 2 -60 2 4 -58 4 glass outline', 'Successfully filled 26 block(s)'],
  ['fill 2 -60 2 4 -58 4 oak_log replace dirt', 'Successfully filled 1 block(s)'],
  ['fill 2 -60 2 4 -58 4 air replace dirt', 'No blocks were filled'],
  ['fill 0 0 0 40 40 40 air', 'Too many blocks in the specified area (maximum 32768, but specified 68921)'],
  ['execute if block 3 -59 3 #minecraft:logs', 'Test passed'],
  ['execute unless block 3 -59 3 oak_log[axis=y]', 'Test failed'],
  ['setblock 3 -59 3 oak_log', 'Could not set the block'],
  ['setblock 0 400 0 stone', 'That position is out of this world!'],
  ['setblock 0 0 0 stonee', "Unknown block type 'minecraft:stonee'...ock 0 0 0 stonee<--[HERE]"],
  ['execute at Bot run setblock ~ ~-1 ~ gold_block', 'Changed the block at 0, -61, 0'],
  ['give Bot minecraft:bread 70', 'Gave 70 [Bread] to Bot'],
  ['clear Bot bread 5', 'Removed 5 item(s) from player Bot'],
  ['clear Bot bread 0', 'Found 65 matching item(s) on player Bot'],
  ['clear Bot dirt 0', 'No items were found on player Bot'],
  ['give Nobody dirt', 'No player was found'],
  ['summon pig 6 -60 0 {NoAI:1b,CustomName:"Percy",Tags:["pet"]}', 'Summoned new Percy'],
  ['summon item 9 -60 0 {Item:{id:"minecraft:apple",count:2}}', 'Summoned new Apple'],
  ['execute if entity @e[type=!player,x=6,y=-60,z=0,distance=..2]', 'Test passed. Count: 1'],
  ['execute if entity @e[x=5,y=-60,z=0,dx=5,dy=1,dz=1]', 'Test passed. Count: 2'],
  ['data get entity @e[tag=pet,limit=1] Health', 'Percy has the following entity data: 10.0f'],
  ['kill @e[type=!player]', 'Killed 2 entities'],
  ['tp Bot 10 -60 10.25 90 0', 'Teleported Bot to 10.500000, -60.000000, 10.250000'],
  ['data get entity Bot Rotation', 'Bot has the following entity data: [90.0f, 0.0f]'],
  ['damage Bot 2.5', 'Applied 2.5 damage to Bot'],
  ['effect give Bot night_vision infinite', 'Applied effect Night Vision to Bot'],
  ['effect clear Bot', 'Removed every effect from Bot'],
  ['xp add Bot 17', 'Gave 17 experience points to Bot'],
  ['xp query Bot levels', 'Bot has 2 experience levels'],
  ['time set noon', 'Set the time to 6000'],
  ['time query gametime', 'The time is 0'],
  ['difficulty', 'The difficulty is Normal'],
  ['gamerule keep_inventory true', 'Gamerule keep_inventory is now set to: true'],
  ['gamemode creative Bot', "Set Bot's game mode to Creative Mode"],
  ['forceload add 0 0', 'Marked chunk [0, 0] in minecraft:overworld to be force loaded'],
  ['playsound entity.cow.ambient neutral Bot 10 -60 12', 'Played sound minecraft:entity.cow.ambient to Bot'],
  ['playsound entity.cow.ambient neutral Bot 90 -60 12', 'The sound is too far away to be heard'],
  ['list', 'There are 1 of a max of 20 players online: Bot'],
]

test("commands answer in vanilla's words", async (t) => {
  const { server, bot } = await openStage(t)
  for (const [command, reply] of SCRIPT) assert.equal(server.command(command), reply, command)
  await bot.settle()
  assert.equal(bot.got('sound_effect').at(-1).sound.data.soundName, 'minecraft:entity.cow.ambient')
})

test('a player may not run them', async (t) => {
  const stage = await openStage(t)
  await stage.bot.send('chat_command', { command: 'give Bot diamond' })
  assert.equal(stage.carried('diamond'), 0)
})

test('a garbled command is refused, never a fault', async (t) => {
  const { server } = await openStage(t)
  const words = fc.constantFrom(
    ...SCRIPT.flatMap(([command]) => command.split(' ')),
    '',
    '{',
    '[',
    '"',
    'constructor',
    '~',
    '99999999999',
  )
  const garbled = fc
    .tuple(fc.constantFrom(...SCRIPT), fc.nat(8), words, fc.nat(90))
    .map(([[command], at, word, length]) => command.split(' ').toSpliced(at, 1, word).join(' ').slice(0, length))
  fc.assert(
    fc.property(garbled, (command) =>
      assert.doesNotMatch(server.command(command), /unexpected error|^[a-z]+\.[a-z.]+$/),
    ),
    { seed: 1, numRuns: 1000 },
  )
})
