import type { Vec3 } from 'vec3'
import { nameOf } from '../data/blocks.ts'
import { tr } from '../data/text.ts'
import type { Player } from '../player/player.ts'
import { CraftingWindow } from './crafting.ts'
import { MENUS } from './window.ts'

/** Returns whether the block is one with a window. */
export function openStation(player: Player, pos: Vec3): boolean {
  if (nameOf(player.game.world.at(pos)) !== 'crafting_table') return false
  player.openWindow(new CraftingWindow(player, pos), MENUS.crafting, tr('container.crafting'))
  return true
}
