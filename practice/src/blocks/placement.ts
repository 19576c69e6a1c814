/** Turning a click with a block in hand into a block in the world. */
import type { Vec3 } from 'vec3'
import {
  blockOf,
  facingOf,
  fluidLevel,
  fluidOf,
  isFullCube,
  isLeaves,
  isReplaceable,
  nameOf,
  type Properties,
  prop,
  type State,
  sameBlock,
  shapeOf,
  stateOf,
  valuesOf,
  withProps,
} from '../data/blocks.ts'
import type { Hand } from '../data/gear.ts'
import { data, lookUp } from '../data/registry.ts'
import { tr } from '../data/text.ts'
import { Living } from '../entities/living.ts'
import {
  axisOf,
  centre,
  clockwise,
  counterclockwise,
  FACES,
  type Face,
  isSide,
  OFFSET,
  opposite,
  shift,
  sideOfYaw,
  step,
} from '../math/geometry.ts'
import type { Player } from '../player/player.ts'
import { MAX_Y, MIN_Y } from '../world/chunk.ts'
import { Container } from './block-entity.ts'
import { connected, leafDistance } from './connections.ts'
import { Sign } from './sign.ts'
import { isBed, isCrop, isDoor, isSupported, partnerSide } from './support.ts'

export interface Click {
  player: Player
  hand: Hand
  cell: Vec3
  face: Face
  /** The point that was clicked, in the world. */
  point: Vec3
}

interface Site extends Click {
  /** Where the block goes: the clicked cell if that gives way, or else the one in front of the face. */
  pos: Vec3
  ahead: Face
}

const PLACES_AS: Record<string, string> = {
  wheat_seeds: 'wheat',
  beetroot_seeds: 'beetroots',
  melon_seeds: 'melon_stem',
  pumpkin_seeds: 'pumpkin_stem',
  carrot: 'carrots',
  potato: 'potatoes',
  sweet_berries: 'sweet_berry_bush',
  redstone: 'redstone_wire',
  string: 'tripwire',
}

function blockFor(item: string): string | undefined {
  return PLACES_AS[item] ?? (item === 'wheat' ? undefined : lookUp(data.blocksByName, item)?.name)
}

const isUpperHalf = ({ face, point, pos }: Site) => face === 'down' || (isSide(face) && point.y - pos.y > 0.5)

/** The directions in which a block may find its support, best first. */
function supportOrder({ player, face, pos, cell }: Site): Face[] {
  const byLook = FACES.toSorted((a, b) => OFFSET[b].dot(player.look) - OFFSET[a].dot(player.look))
  return pos.equals(cell) ? byLook : [opposite(face), ...byLook]
}

function hingeOf({ player, pos, point, ahead }: Site): string {
  const { world } = player.game
  const [left, right] = [step(pos, counterclockwise(ahead)), step(pos, clockwise(ahead))]
  const walls = (at: Vec3) => Number(isFullCube(world.at(at))) + Number(isFullCube(world.at(step(at, 'up'))))
  const door = (at: Vec3) => isDoor(world.at(at)) && prop(world.at(at), 'half') === 'lower'
  if ((door(left) && !door(right)) || walls(right) > walls(left)) return 'right'
  if ((door(right) && !door(left)) || walls(left) > walls(right)) return 'left'
  return point.minus(centre(pos)).dot(OFFSET[clockwise(ahead)]) > 0 ? 'right' : 'left'
}

/** A chest joins a single one beside it. A sneaking player joins it only to the one clicked. */
function chestProperties({ player, pos, face, ahead }: Site, chest: State): Properties {
  const singleFacing = (side: Face) => {
    const other = player.game.world.at(step(pos, side))
    return sameBlock(other, chest) && prop(other, 'type') === 'single' ? facingOf(other) : undefined
  }
  const clicked = player.sneaking && isSide(face) ? singleFacing(opposite(face)) : undefined
  if (clicked && axisOf(clicked) !== axisOf(face))
    return { facing: clicked, type: counterclockwise(clicked) === opposite(face) ? 'right' : 'left' }
  const facing = opposite(ahead)
  if (player.sneaking) return { facing }
  if (singleFacing(clockwise(facing)) === facing) return { facing, type: 'left' }
  return { facing, type: singleFacing(counterclockwise(facing)) === facing ? 'right' : 'single' }
}

function orientation(site: Site, state: State): Properties {
  const { player, face, ahead, pos, cell } = site
  const name = nameOf(state)
  const half = isUpperHalf(site) ? 'top' : 'bottom'
  if (name.endsWith('_slab')) return { type: sameBlock(player.game.world.at(pos), state) ? 'double' : half }
  if (name.endsWith('_stairs')) return { facing: ahead, half }
  if (name.endsWith('_trapdoor'))
    return isSide(face) && !pos.equals(cell)
      ? { facing: face, half }
      : { facing: opposite(ahead), half: face === 'up' ? 'bottom' : 'top' }
  if (isDoor(state)) return { facing: ahead, hinge: hingeOf(site) }
  if (/^(trapped_)?chest$/.test(name)) return chestProperties(site, state)
  if (isLeaves(state)) return { persistent: true, distance: leafDistance(player.game.world, pos) }
  if (/_(gate|bed)$|campfire$/.test(name)) return { facing: ahead }
  if (name.endsWith('anvil')) return { facing: clockwise(ahead) }
  if (/_rod$|shulker_box$/.test(name)) return { facing: face }
  if (name === 'hopper') return { facing: opposite(face) }
  const [looking] = supportOrder({ ...site, pos: cell })
  if (valuesOf(state, 'facing')?.includes('up')) return { facing: name === 'observer' ? looking : opposite(looking) }
  return { facing: opposite(ahead), axis: axisOf(face), rotation: Math.round((player.yaw + 180) / 22.5) & 15 }
}

/** The states that the block might take, best first. */
function candidates(site: Site, name: string): State[] {
  const state = stateOf(name)
  const onWall = name === 'ladder' ? name : name.replace(/(torch|sign|banner)$/, 'wall_$1')
  const sides = supportOrder(site)
  if (valuesOf(state, 'face'))
    return sides.map((side) =>
      withProps(
        state,
        isSide(side)
          ? { face: 'wall', facing: opposite(side) }
          : { face: side === 'up' ? 'ceiling' : 'floor', facing: site.ahead },
      ),
    )
  if (valuesOf(state, 'hanging'))
    return sides.flatMap((side) => (isSide(side) ? [] : withProps(state, { hanging: side === 'up' })))
  const standing = withProps(state, orientation(site, state))
  if (name !== 'ladder' && (onWall === name || !(onWall in data.blocksByName))) return [standing]
  return sides.flatMap((side) => {
    if (isSide(side)) return stateOf(onWall, { facing: opposite(side) })
    return side === 'down' && name !== 'ladder' ? standing : []
  })
}

function givesWay(click: Click, pos: Vec3, name: string): boolean {
  const there = click.player.game.world.at(pos)
  if (nameOf(there) !== name) return isReplaceable(there)
  const type = prop(there, 'type')
  if (!name.endsWith('_slab') || type === 'double') return false
  if (!pos.equals(click.cell)) return true
  const high = isSide(click.face) ? click.point.y - pos.y > 0.5 : click.face === 'up'
  return high === (type === 'bottom')
}

function isOccupied({ game }: Player, pos: Vec3, state: State): boolean {
  return shapeOf(state).some((part) =>
    game.entities
      .within(shift(part, pos.x, pos.y, pos.z))
      .some((entity) => (entity instanceof Living && entity.present) || entity.type === 'falling_block'),
  )
}

function placingSound(state: State): string {
  const { name, material = '' } = blockOf(state)
  if (isCrop(state)) return 'item.crop.plant'
  const groups: [RegExp, string][] = [
    [/^(dirt|gravel|clay)$/, 'gravel'],
    [/sand$/, 'sand'],
    [/glass/, 'glass'],
    [/wool|carpet/, 'wool'],
    [/pickaxe|incorrect/, 'stone'],
    [/^(?!.*plant).*axe|torch|_bed/, 'wood'],
  ]
  return `block.${groups.find(([pattern]) => pattern.test(name) || pattern.test(material))?.[1] ?? 'grass'}.place`
}

/** Returns whether a block was placed. */
export function placeBlock(click: Click): boolean {
  const { player, hand, cell, face } = click
  const { world, blocks, blockEntities } = player.game
  const item = player.equipped(hand)
  const name = item && blockFor(item.name)
  if (!name) return false
  const pos = givesWay(click, cell, name) ? cell : step(cell, face)
  if (pos.y > MAX_Y) player.tell(tr('build.tooHigh', MAX_Y), true)
  if (pos.y > MAX_Y || pos.y < MIN_Y || !givesWay(click, pos, name)) return false
  const chosen = candidates({ ...click, pos, ahead: sideOfYaw(player.yaw) }, name).find((option) =>
    isSupported(world, pos, option),
  )
  if (chosen === undefined) return false
  const inWater = fluidOf(world.at(pos)) === 'water' && fluidLevel(world.at(pos)) === 0
  const dry = isDoor(chosen) ? chosen : connected(world, pos, chosen)
  const state = withProps(dry, { waterlogged: inWater && prop(chosen, 'type') !== 'double' })
  const partner = partnerSide(state)
  if (isOccupied(player, pos, state) || (partner && !isReplaceable(world.at(step(pos, partner))))) return false
  if (partner)
    blocks.setQuietly(step(pos, partner), withProps(state, isBed(state) ? { part: 'head' } : { half: 'upper' }))
  if (!blocks.set(pos, state)) return false
  player.game.sound(centre(pos), { name: placingSound(state), category: 'block', pitch: 0.8, except: player })
  player.spend(hand)
  const entity = blockEntities.at(pos)
  if (entity instanceof Sign) entity.openEditor(player, true)
  if (entity instanceof Container) entity.customName = item.customName
  return true
}
