/** What a block needs around it in order to stay. */
import type { Vec3 } from 'vec3'
import {
  bearsCentre,
  byBlock,
  facingOf,
  flag,
  fluidOf,
  hasCollision,
  isAir,
  isSoil,
  isSturdy,
  named,
  nameOf,
  prop,
  type State,
  sameBlock,
} from '../data/blocks.ts'
import { type Face, opposite, SIDES, step } from '../math/geometry.ts'
import type { World } from '../world/world.ts'

export const isDoor = named(/_door$/)
export const isBed = named(/_bed$/)
export const isCrop = named(/^(wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem)$/)
const isSand = named(/^(red_)?sand$/)
const PLANT =
  /^(?!potted)(\w+_(sapling|tulip)|(short|tall)_grass|(large_)?fern|dandelion|poppy|blue_orchid|allium|azure_bluet|oxeye_daisy|cornflower|lily_of_the_valley|wither_rose|sunflower|lilac|peony|(rose_|sweet_berry_|firefly_)?bush)$/

interface Need {
  /** The side on which the support lies. */
  side: (state: State) => Face
  met: (support: State, state: State, world: World, pos: Vec3) => boolean
}

const below = (met: Need['met']): Need => ({ side: () => 'down', met })
const behind = (state: State) => opposite(facingOf(state))
export const attachedTo = (state: State) =>
  (({ floor: 'down', ceiling: 'up' }) as Record<string, Face>)[prop(state, 'face') ?? ''] ?? behind(state)
const sturdy = (side: Need['side']): Need => ({
  side,
  met: (support, state) => isSturdy(support, opposite(side(state))),
})
const bearsSign = (support: State) => hasCollision(support) || nameOf(support).endsWith('_sign')

const NEEDS: [RegExp, Need][] = [
  [/wall_torch$|^(ladder|tripwire_hook)$/, sturdy(behind)],
  [/torch$|_pressure_plate$/, below(bearsCentre)],
  [/_wall_(sign|banner)$/, { side: behind, met: bearsSign }],
  [/(?<!hanging)_(sign|banner)$/, below(bearsSign)],
  [/_button$|^lever$/, sturdy(attachedTo)],
  [/_door$|rail$|^(redstone_wire|repeater|comparator|snow|fire)$/, sturdy(() => 'down')],
  [/_carpet$|^cake$/, below((support) => !isAir(support))],
  [/^(?!sea_|jack_o)\w*lantern$/, { side: (state) => (flag(state, 'hanging') ? 'up' : 'down'), met: hasCollision }],
  [PLANT, below((support) => isSoil(support) || nameOf(support) === 'farmland')],
  [/^(wheat|carrots|potatoes|beetroots|(melon|pumpkin)_stem)$/, below((support) => nameOf(support) === 'farmland')],
  [/^dead_bush$/, below((support) => isSoil(support) || isSand(support))],
  [/^lily_pad$/, below((support) => fluidOf(support) === 'water')],
  [
    /^sugar_cane$/,
    below(
      (support, state, world, pos) =>
        sameBlock(support, state) ||
        ((isSoil(support) || isSand(support)) &&
          SIDES.some((side) => fluidOf(world.at(step(step(pos, 'down'), side))) === 'water')),
    ),
  ],
  [
    /^cactus$/,
    below(
      (support, state, world, pos) =>
        (sameBlock(support, state) || isSand(support)) &&
        !SIDES.some((side) => hasCollision(world.at(step(pos, side)))),
    ),
  ],
]

const needOf = byBlock((name) => NEEDS.find(([pattern]) => pattern.test(name))?.[1])

/** The side on which the other half of a door, a bed or a tall plant lies. */
export function partnerSide(state: State): Face | undefined {
  if (isBed(state)) return prop(state, 'part') === 'foot' ? facingOf(state) : behind(state)
  return ({ lower: 'up', upper: 'down' } as Record<string, Face>)[prop(state, 'half') ?? '']
}

export function isSupported(world: World, pos: Vec3, state: State): boolean {
  const need = needOf(state)
  if (!need || prop(state, 'half') === 'upper') return true
  return need.met(world.at(step(pos, need.side(state))), state, world, pos)
}

/** Whether a change on one side undoes the block. Other sides go unchecked, so commands can build half by half. */
export function isUndone(world: World, pos: Vec3, state: State, changed: Face): boolean {
  if (changed === partnerSide(state)) {
    const partner = world.at(step(pos, changed))
    return !sameBlock(partner, state) || partnerSide(partner) === changed
  }
  const checked = changed === needOf(state)?.side(state) || nameOf(state) === 'cactus'
  return checked && !isSupported(world, pos, state)
}
