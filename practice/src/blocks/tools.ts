/** Items that work on the block they are used on. */

import { isAir, isLog, nameOf, propsOf, type State, stateOf } from '../data/blocks.ts'
import { toolKind } from '../data/gear.ts'
import { data } from '../data/registry.ts'
import { centre, step } from '../math/geometry.ts'
import { fertilise } from './growth.ts'
import type { Click } from './placement.ts'
import { isSupported } from './support.ts'

const TILLS_TO: Record<string, string> = {
  grass_block: 'farmland',
  dirt: 'farmland',
  dirt_path: 'farmland',
  coarse_dirt: 'dirt',
  rooted_dirt: 'dirt',
}
const FLATTENS = /^(grass_block|(coarse_|rooted_)?dirt|podzol|mycelium)$/

/** Returns whether the item in hand did anything. */
export function useTool({ player, hand, cell, face }: Click): boolean {
  const { game } = player
  const item = player.equipped(hand)
  const kind = toolKind(item)
  const state = game.world.at(cell)
  const name = nameOf(state)
  const uncovered = face !== 'down' && isAir(game.world.at(step(cell, 'up')))
  const make = (result: State, sound: string, pos = cell) => {
    game.blocks.set(pos, result)
    game.sound(centre(pos), { name: `item.${sound}`, category: 'block', except: player })
    player.wear(hand, 1)
    return true
  }
  if (kind === 'hoe' && uncovered && name in TILLS_TO) return make(stateOf(TILLS_TO[name]), 'hoe.till')
  if (kind === 'shovel' && uncovered && FLATTENS.test(name)) return make(stateOf('dirt_path'), 'shovel.flatten')
  if (kind === 'axe' && isLog(state) && `stripped_${name}` in data.blocksByName)
    return make(stateOf(`stripped_${name}`, propsOf(state)), 'axe.strip')
  const front = step(cell, face)
  if (
    item?.name === 'flint_and_steel' &&
    isAir(game.world.at(front)) &&
    isSupported(game.world, front, stateOf('fire'))
  )
    return make(stateOf('fire'), 'flintandsteel.use', front)
  if (item?.name !== 'bone_meal' || !fertilise(game, cell, player.random)) return false
  player.spend(hand)
  return true
}
