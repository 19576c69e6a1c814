/** The properties that a block takes from its neighbours. */
import type { Vec3 } from 'vec3'
import {
  byBlock,
  facingOf,
  flag,
  hasCollision,
  isLeaves,
  isLog,
  isSturdy,
  named,
  type Properties,
  prop,
  propsOf,
  type State,
  sameBlock,
  withProps,
} from '../data/blocks.ts'
import { axisOf, clockwise, counterclockwise, FACES, type Face, opposite, SIDES, step } from '../math/geometry.ts'
import type { World } from '../world/world.ts'
import { partnerSide } from './support.ts'

type Rule = (beside: (face: Face) => State, state: State) => Properties

const isGate = named(/_fence_gate$/)
const isWall = named(/_wall$/)
const isPane = named(/_(pane|bars)$/)
const isWoodenFence = named(/^(?!nether_brick)\w+_fence$/)
const isStairs = named(/_stairs$/)
const shunsJoins = named(/pumpkin$|shulker_box$|^(melon|jack_o_lantern|barrier)$/)

const isBroadside = (gate: State, side: Face) => isGate(gate) && axisOf(facingOf(gate)) !== axisOf(side)
const isFlatTo = (other: State, side: Face) => isSturdy(other, opposite(side)) && !shunsJoins(other)
const bySide = (value: (side: Face) => string | boolean) => Object.fromEntries(SIDES.map((side) => [side, value(side)]))

const fence: Rule = (beside, state) =>
  bySide((side) => {
    const other = beside(side)
    const kin = sameBlock(other, state) || (isWoodenFence(other) && isWoodenFence(state))
    return kin || isBroadside(other, side) || isFlatTo(other, side)
  })

const joinsPane = (other: State, side: Face) => isPane(other) || isWall(other) || isFlatTo(other, side)
const pane: Rule = (beside) => bySide((side) => joinsPane(beside(side), side))

const wall: Rule = (beside) => {
  const joins = (side: Face) => joinsPane(beside(side), side) || isBroadside(beside(side), side)
  const above = beside('up')
  const straight = joins('north') === joins('south') && joins('east') === joins('west') && SIDES.some(joins)
  const covered = (side: Face) => isSturdy(above, 'down') || (isWall(above) && prop(above, side) !== 'none')
  const sides = bySide((side) => (joins(side) ? (covered(side) ? 'tall' : 'low') : 'none'))
  return { ...sides, up: !straight || (hasCollision(above) && flag(above, 'up')) }
}

const stairs: Rule = (beside, state) => {
  const facing = facingOf(state)
  const level = (other: State) => isStairs(other) && prop(other, 'half') === prop(state, 'half')
  const continues = (side: Face) => level(beside(side)) && facingOf(beside(side)) === facing
  for (const [corner, other] of [['outer', beside(facing)] as const, ['inner', beside(opposite(facing))] as const]) {
    if (!level(other) || axisOf(facingOf(other)) === axisOf(facing)) continue
    const turn = facingOf(other)
    if (!continues(corner === 'outer' ? opposite(turn) : turn))
      return { shape: `${corner}_${turn === counterclockwise(facing) ? 'left' : 'right'}` }
  }
  return { shape: 'straight' }
}

const gate: Rule = (beside, state) => ({
  in_wall: [clockwise, counterclockwise].some((turn) => isWall(beside(turn(facingOf(state))))),
})

const door: Rule = (beside, state) => {
  const partner = beside(partnerSide(state) ?? 'up')
  return sameBlock(partner, state) ? { ...propsOf(partner), half: prop(state, 'half') } : {}
}

/** The side on which the other half of a double chest lies. */
export function chestPartnerSide(state: State): Face | undefined {
  const type = prop(state, 'type')
  if (type === 'left') return clockwise(facingOf(state))
  return type === 'right' ? counterclockwise(facingOf(state)) : undefined
}

const chest: Rule = (beside, state) => {
  const claims = (side: Face) => {
    const other = beside(side)
    return sameBlock(other, state) && facingOf(other) === facingOf(state) && chestPartnerSide(other) === opposite(side)
  }
  const own = chestPartnerSide(state)
  if (own) return sameBlock(beside(own), state) ? {} : { type: 'single' }
  if (claims(clockwise(facingOf(state)))) return { type: 'left' }
  return claims(counterclockwise(facingOf(state))) ? { type: 'right' } : {}
}

const RULES: [RegExp, Rule][] = [
  [/_fence$/, fence],
  [/_(pane|bars)$/, pane],
  [/_wall$/, wall],
  [/_stairs$/, stairs],
  [/_fence_gate$/, gate],
  [/_door$/, door],
  [/^(trapped_)?chest$/, chest],
]
const ruleOf = byBlock((name) => RULES.find(([pattern]) => pattern.test(name))?.[1])

export function connected(world: World, pos: Vec3, state: State): State {
  const rule = ruleOf(state)
  return rule
    ? withProps(
        state,
        rule((face) => world.at(step(pos, face)), state),
      )
    : state
}

/** The steps through leaves to the nearest log. 7 means too far. */
export function leafDistance(world: World, pos: Vec3): number {
  const neighbours = FACES.map((face) => world.at(step(pos, face)))
  return Math.min(
    7,
    ...neighbours.map((other) => (isLog(other) ? 1 : isLeaves(other) ? Number(prop(other, 'distance')) + 1 : 7)),
  )
}
