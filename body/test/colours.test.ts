import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Blocks } from '../src/rules/blocks.ts'
import { colourOf, sideColourOf, UNLISTED } from '../src/rules/colours.ts'
import { dataFor } from '../src/rules/registry.ts'

for (const version of ['1.12.2', '26.1']) {
  test(`${version}: every block has a colour`, () => {
    const names = [...new Blocks(dataFor(version)).kinds.keys()]
    assert.deepEqual(
      names.filter((name) => colourOf(name) === UNLISTED),
      [],
    )
  })
}

test('a shape has the colour of its material', () => {
  for (const [shape, material] of [
    ['dark_oak_stairs', 'dark_oak_planks'],
    ['light_blue_carpet', 'light_blue_wool'],
    ['red_sandstone_wall', 'red_sand'],
    ['waxed_oxidized_cut_copper_slab', 'oxidized_copper'],
    ['stone_brick_stairs', 'stone'],
  ])
    assert.deepEqual(colourOf(shape), colourOf(material), shape)
  assert.deepEqual(sideColourOf('grass_block'), colourOf('dirt'))
})

test('the blocks that a player looks for can be told apart', () => {
  const ores = ['coal', 'iron', 'copper', 'gold', 'redstone', 'lapis', 'diamond', 'emerald'].map((ore) => `${ore}_ore`)
  const names = [...ores, 'stone', 'dirt', 'grass_block', 'sand', 'water', 'lava', 'oak_log', 'oak_leaves']
  assert.equal(new Set(names.map((name) => colourOf(name).join())).size, names.length)
})
