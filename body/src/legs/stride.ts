/** Walks a planned route on real physics, a tick at a time. */
import { digCell } from '../hands/dig.ts'
import { refusalOf } from '../reply.ts'
import type { Actor } from '../roles.ts'
import { Trait } from '../rules/block-traits.ts'
import { BODY_HEIGHT, vec } from '../rules/geometry.ts'
import { JUMP_HEIGHT } from './costs.ts'
import type { Doors } from './doors.ts'
import { type Footing, STEP_HEIGHT } from './footing.ts'
import { Move, Moves, SIDE_X, SIDE_Z } from './moves.ts'
import type { Step } from './planner.ts'
import { PACE, steer } from './steer.ts'
import { furthestInLine } from './straighten.ts'

/** A step counts as failed when the body comes no nearer for this long. */
const STUCK_TICKS = 25
/** A jump starts this far from the middle of the block to land on. */
const TAKE_OFF = 1.25
const CHECKED_AHEAD = 6

export type Outcome =
  | { ends: 'arrived' | 'replan' }
  /** The body could not make this step, although what it knows says that it should. */
  | { ends: 'stuck' | 'door'; at: Step }

export interface Trip {
  readonly footing: Footing
  readonly doors: Doors
  /** Runs each tick, and returns true to ask for a new plan. `left` is about how many steps remain. */
  watch(left: number): boolean
  /** Hears of each block cut, which is headway although the body stands still. */
  cut(): void
}

export async function stride(actor: Actor, steps: Step[], trip: Trip): Promise<Outcome> {
  const { motion, task, knowledge } = actor
  const { footing } = trip
  const corrections = motion.corrections
  let surprises = knowledge.seen.surprises
  for (let next = Math.min(1, steps.length - 1); next < steps.length; next++) {
    const from = steps[Math.max(0, next - 1)]
    await trip.doors.shutBehind(actor, steps.slice(next, next + 2))
    if (next > 0 && !(await clearWay(actor, trip, from, steps[next]))) return { ends: 'door', at: steps[next] }
    const first = next
    if (next > 0) next = furthestInLine(footing, steps, next, motion.pos.x, motion.pos.z)
    const [step, after] = [steps[next], steps[next + 1] as Step | undefined]
    const halt = mustHalt(footing, steps[Math.max(0, next - 1)], step, after)
    let nearest = Infinity
    for (let idle = 0; !there(actor, step, halt, after); idle++) {
      const { pos } = motion
      const flat = Math.hypot(step.x + 0.5 - pos.x, step.z + 0.5 - pos.z)
      const left = flat + Math.abs(step.height - pos.y) / 2
      if (left < nearest - 0.05) [nearest, idle] = [left, 0]
      if (idle > STUCK_TICKS) return { ends: 'stuck', at: step }
      const supported = motion.onGround || motion.inWater
      if (motion.corrections !== corrections) return { ends: 'replan' }
      if (motion.onGround && pos.y < Math.min(from.height, step.height) - STEP_HEIGHT) return { ends: 'replan' }
      if (supported && knowledge.seen.surprises !== surprises) {
        surprises = knowledge.seen.surprises
        if (next > first || !stillGood(footing, steps.slice(Math.max(0, next - 1), next + CHECKED_AHEAD)))
          return { ends: 'replan' }
      }
      if (trip.watch(steps.length - 1 - next + flat) && supported) return { ends: 'replan' }
      drive(actor, footing, from, step, flat, halt)
      await task.tick()
    }
  }
  return { ends: 'arrived' }
}

/** Whether the body must come to rest on a step, since running on would carry it somewhere bad. */
function mustHalt(footing: Footing, from: Step, step: Step, after: Step | undefined): boolean {
  if (!after || after.kind === Move.climb || step.kind === Move.climb || (after.x === step.x && after.z === step.z))
    return true
  if (footing.traitsAt(step.x, step.y, step.z) & Trait.door) return true
  const straightOn = (step.x - from.x) * (after.x - step.x) + (step.z - from.z) * (after.z - step.z) > 0
  if (step.kind === Move.drop)
    return !straightOn || after.kind === Move.drop || step.exposed || from.height - step.height > JUMP_HEIGHT
  return step.exposed && !straightOn
}

function there({ motion }: Actor, step: Step, halt: boolean, after: Step | undefined): boolean {
  const { pos, velocity } = motion
  const flat = Math.hypot(step.x + 0.5 - pos.x, step.z + 0.5 - pos.z)
  const above = pos.y - step.height
  if (step.kind === Move.climb) return flat < 0.4 && above > -0.01 && above < 0.5
  if (motion.inWater) return flat < (after ? 0.5 : 0.3) && above > (step.kind === Move.jump ? -0.01 : -0.7) && above < 1
  if (above < -0.01) return false
  if (step.kind === Move.drop && above > 0.5) return false
  if (!after) return flat < 0.2 && Math.hypot(velocity.x, velocity.z) < 0.06 && (motion.onGround || above < 0.5)
  return flat < (halt ? 0.3 : step.kind === Move.drop ? 0.7 : 0.45)
}

function drive({ motion }: Actor, footing: Footing, from: Step, step: Step, flat: number, halt: boolean): void {
  const { pos, keys } = motion
  const rise = step.height - pos.y
  const onLadder = (footing.traitsAt(Math.floor(pos.x), Math.floor(pos.y), Math.floor(pos.z)) & Trait.climbable) !== 0
  const jumping = step.kind === Move.jump && rise > 0.01
  const sprint =
    step.kind === Move.walk &&
    !step.exposed &&
    !from.exposed &&
    !(footing.traitsAt(step.x, step.y, step.z) & Trait.farmland)
  const pace = sprint ? PACE.sprint : step.kind === Move.drop && halt ? PACE.careful : PACE.walk
  steer(motion, vec(step.x + 0.5, 0, step.z + 0.5), pace, halt && !jumping)
  if (motion.inWater) {
    const diving = footing.traitsAt(step.x, step.y + 1, step.z) & Trait.water
    const wading = !diving && footing.floor(step.x, step.y, step.z) === step.height && rise < 0.01 && motion.onGround
    keys.jump = diving ? rise > -0.1 : !wading && rise > -0.9
  } else if (onLadder) {
    keys.jump = rise > 0 || (rise > -0.3 && step.kind !== Move.climb && step.kind !== Move.drop && !motion.onGround)
  } else {
    keys.jump =
      motion.onGround && rise > STEP_HEIGHT && (jumping || step.kind === Move.climb ? flat < TAKE_OFF : motion.blocked)
  }
}

/** Whether each step still follows from the one before, by what is known now. */
function stillGood(footing: Footing, steps: Step[]): boolean {
  const moves = new Moves(footing, Infinity)
  return steps.slice(1).every((step, i) => {
    moves.from(steps[i].x, steps[i].y, steps[i].z, steps[i].height)
    for (let m = 0; m < moves.count; m++)
      if (moves.x[m] === step.x && moves.y[m] === step.y && moves.z[m] === step.z) return true
    return false
  })
}

/** Cuts what the plan said to cut, and opens a door between two steps. False when a door will not open. */
async function clearWay(actor: Actor, { footing, doors, cut }: Trip, from: Step, to: Step): Promise<boolean> {
  const top = Math.max(from.height, to.height) + BODY_HEIGHT
  for (const { x, z, height } of footing.cuts ? [from, to] : []) {
    for (let y = Math.ceil(top) - 1; y >= Math.floor(height); y--) {
      const state = footing.grid.get(x, y, z)
      if (!footing.obstructs(state, y, height, top) || !footing.cuts?.(x, y, z, state)) continue
      actor.motion.releaseKeys()
      // A cut that fails shows as a step that cannot be made.
      if (!(await refusalOf(digCell(actor, vec(x, y, z), { mayLoseDrop: true })))) cut()
    }
  }
  const side = SIDE_X.findIndex((dx, i) => dx === to.x - from.x && SIDE_Z[i] === to.z - from.z)
  for (const [step, facing] of side < 0
    ? []
    : ([
        [from, side],
        [to, side ^ 2],
      ] as const)) {
    const y = [step.y, step.y + 1].find((level) => {
      const state = footing.grid.get(step.x, level, step.z)
      return footing.traits[state] & Trait.door && footing.panels[state] & (1 << facing)
    })
    if (y !== undefined && !(await doors.pass(actor, vec(step.x, y, step.z)))) return false
  }
  return true
}
