/** Placing a block, and the `place` tool. It is placed when the server shows it there. */
import { seconds } from '../control/clock.ts'
import { land } from '../legs/walk.ts'
import { type Fields, Refusal, refusalOf } from '../reply.ts'
import type { Actor, Observer } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import type { Aim } from '../rules/aim.ts'
import { Trait } from '../rules/block-traits.ts'
import {
  add,
  anglesTo,
  cellOf,
  centre,
  directionOf,
  distance,
  FACES,
  Face,
  label,
  occupies,
  offset,
  type Vec,
} from '../rules/geometry.ts'
import { blocksPlacedBy } from '../rules/placing.ts'
import { hold } from './equip.ts'
import { pockets, type Stack, stackNamed } from './pockets.ts'

const ANSWER_TICKS = seconds(1)
/** The faces of neighbours to place against: the floor first, the ceiling last. */
const SUPPORTS = [Face.up, Face.north, Face.south, Face.west, Face.east, Face.down]

export interface Placing {
  /** Only against these faces of a neighbour; `Face.up` is on the floor. */
  readonly faces?: readonly number[]
  /** The way to face while placing, which decides how many blocks turn. */
  readonly yaw?: number
}

export interface Placed {
  readonly block: string
  /** The block that it was placed against. */
  readonly on: Vec
}

/** A face, in reach from here, against which a block would land in the cell. */
export function supportFor(
  { eyes, knowledge, rules }: Observer,
  cell: Vec,
  faces: readonly number[] = SUPPORTS,
): Aim | undefined {
  for (const face of faces) {
    const neighbour = add(cell, FACES[face], -1)
    const aim = eyes.reach(neighbour, face)
    const state = knowledge.seen.at(neighbour)
    if (aim && rules.blocks.is(state, Trait.solid) && !rules.blocks.is(state, Trait.replaceable)) return aim
  }
  return undefined
}

/** Places from where the body stands, into a cell that is seen to be free. */
export async function placeAt(actor: Actor, cell: Vec, stack: Stack, { faces, yaw }: Placing = {}): Promise<Placed> {
  const { rules, knowledge, eyes, motion, actions, task, vitals } = actor
  const { blocks } = rules
  const results = blocksPlacedBy(stack.name, blocks)
  if (results.length === 0) throw new Refusal('not-a-block', `${stack.name} is not something that can be placed.`)
  const look = (): number => {
    eyes.reach(cell)
    return knowledge.seen.at(cell)
  }
  if (blocks.is(look(), Trait.unknown))
    throw new Refusal('unseen', `${label(cell)} has not been seen. Go where it is in view.`)
  if (!blocks.is(look(), Trait.replaceable))
    throw new Refusal(
      'occupied',
      `${label(cell)} holds ${blocks.name(look())}. Dig that first, or choose another spot.`,
    )
  await hold(actor, stack)
  const support = supportFor(actor, cell, faces)
  if (!support)
    throw new Refusal(
      'no-support',
      `No block beside ${label(cell)} has a face within reach to place against. Build up to it, or move.`,
    )
  const angles = anglesTo(motion.eye, support.point)
  const { sneak } = motion.keys
  motion.keys.sneak = sneak || blocks.is(knowledge.seen.at(support.cell), Trait.usable)
  motion.turn({ yaw: yaw ?? angles.yaw, pitch: angles.pitch })
  await task.tick()
  actions.useOnBlock(support)
  actions.swing()
  const before = look()
  await task.until(() => look() !== before || actions.acknowledged, ANSWER_TICKS + vitals.lag)
  // The count in hand is updated no later than the tick after the block.
  await task.tick()
  motion.keys.sneak = sneak
  if (results.includes(blocks.name(look()))) return { block: blocks.name(look()), on: support.cell }
  throw new Refusal(
    'refused',
    `The server did not place the ${stack.name} at ${label(cell)}. Something may be standing there, it may need other ground, or the spot may be protected.`,
  )
}

/** Free cells on the ground around the body, best first: in front, near, and not in the only way out. */
function spotsAround(actor: Actor): Vec[] {
  const { motion, knowledge, rules } = actor
  const is = (cell: Vec, traits: number): boolean => rules.blocks.is(knowledge.seen.at(cell), traits)
  const feet = cellOf(offset(motion.pos, 0, 0.2, 0))
  const front = add(motion.pos, directionOf({ yaw: motion.yaw, pitch: 0 }), 0.7)
  const walled = (cell: Vec, face: number): boolean => is(add(cell, FACES[face]), Trait.cube | Trait.unknown)
  const inPassage = (cell: Vec): boolean =>
    (walled(cell, Face.north) && walled(cell, Face.south) && !walled(cell, Face.west) && !walled(cell, Face.east)) ||
    (walled(cell, Face.west) && walled(cell, Face.east) && !walled(cell, Face.north) && !walled(cell, Face.south))
  const cost = (cell: Vec): number => distance(offset(centre(cell), 0, -0.5, 0), front) + (inPassage(cell) ? 4 : 0)
  return Array.from({ length: 75 }, (_, i) =>
    offset(feet, (i % 5) - 2, Math.floor(i / 25) - 1, (Math.floor(i / 5) % 5) - 2),
  )
    .filter((cell) => is(cell, Trait.replaceable) && !is(cell, Trait.water | Trait.lava) && !occupies(motion.pos, cell))
    .filter((cell) => is(offset(cell, 0, -1, 0), Trait.cube) && !is(offset(cell, 0, -1, 0), Trait.unknown))
    .sort((a, b) => cost(a) - cost(b))
}

export async function place(actor: Actor, { name }: Args<'place'>): Promise<Fields> {
  const stack = stackNamed(actor, name, pockets(actor))
  await land(actor)
  actor.eyes.glance()
  let refusal = new Refusal('no-room', 'There is no free ground within two blocks. Move, or make room with digat.')
  for (const cell of spotsAround(actor)
    .filter((spot) => supportFor(actor, spot))
    .slice(0, 3)) {
    const failed = await refusalOf(
      placeAt(actor, cell, stackNamed(actor, stack.name, pockets(actor))).then(({ block, on }) =>
        actor.task.report({ placed: block, at: cell, on }),
      ),
    )
    if (!failed) return {}
    refusal = failed
  }
  throw refusal
}
