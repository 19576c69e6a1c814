/** A whole walk: plan, go, look, and plan on, until the goal is reached or there is a reason to give up. */
import { seconds } from '../control/clock.ts'
import { Refusal } from '../reply.ts'
import type { Actor, Observer } from '../roles.ts'
import { Trait } from '../rules/block-traits.ts'
import { distance, HALF_WIDTH, label, type Vec } from '../rules/geometry.ts'
import { Doors } from './doors.ts'
import { BLOCKED, Footing } from './footing.ts'
import type { Goal } from './goals.ts'
import { type Plan, planRoute, type Stand, type Terms } from './planner.ts'
import { stride } from './stride.ts'

const STALL_TICKS = seconds(4.5)
const DEADLINE_TICKS = seconds(280)
/** While exploring, a new plan is made at this interval, and this many steps before the old one runs out. */
const REPLAN_TICKS = 30
const REPLAN_STEPS = 5
/** A search that ends after so few places was shut in. */
const BOXED_IN = 60
/** A dive takes about 12 ticks a cell, and a point of oxygen lasts 15. The rest is margin. */
const OXYGEN_A_CELL = 1.4

export interface Way extends Pick<Terms, 'maxDrop' | 'maxDive' | 'toll' | 'maxTicks'> {
  readonly cuts?: Footing['cuts']
  /** How long to go on without coming nearer, in ticks. 0 takes known routes only. */
  readonly patience?: number
  /** Sees each plan before it is walked, and may throw. */
  readonly vet?: (plan: Plan) => void
  /** Tested each tick; true ends the walk where it is. */
  readonly enough?: () => boolean
}

/** The place that the body stands in. At a ledge that is the cell which holds it up, not the one under its middle. */
export function standOf({ motion }: Observer, footing: Footing): Stand {
  const { pos } = motion
  const y = Math.floor(pos.y + 0.001)
  const nudges = [0, -HALF_WIDTH, HALF_WIDTH]
  for (const level of motion.onGround ? [y] : [y, y - 1]) {
    for (const dx of nudges) {
      for (const dz of nudges) {
        const [x, z] = [Math.floor(pos.x + dx), Math.floor(pos.z + dz)]
        const height = footing.stand(x, level, z)
        if (height > BLOCKED && height < pos.y + 0.1) return { x, y: level, z, height }
      }
    }
  }
  return { x: Math.floor(pos.x), y, z: Math.floor(pos.z), height: pos.y }
}

export function footingOf({ knowledge, rules }: Observer, cuts?: Footing['cuts']): Footing {
  return Object.assign(new Footing(knowledge.seen, rules.blocks), { cuts })
}

/** Waits out a jump or a fall. */
export async function land(actor: Actor): Promise<void> {
  const { motion, knowledge, rules } = actor
  await actor.task.until(
    () =>
      motion.onGround ||
      motion.inWater ||
      motion.inLava ||
      rules.blocks.is(knowledge.seen.at(motion.pos), Trait.climbable),
    100,
  )
}

/** The plan that a walk would start with. */
export async function firstPlan(actor: Actor, goal: Goal, way: Way = {}): Promise<Plan> {
  await land(actor)
  await actor.task.join(actor.eyes.survey())
  return new Walk(actor, goal, way).plan()
}

export const walk = (actor: Actor, goal: Goal, way: Way = {}): Promise<void> => new Walk(actor, goal, way).run()

class Walk {
  private readonly actor: Actor
  private readonly goal: Goal
  private readonly way: Way
  private readonly footing: Footing
  /** Cells stood in: whatever is unseen from there will stay so. */
  private readonly visited = new Set<string>()
  /** Cells that the body failed to enter. */
  private readonly failed = new Set<string>()
  private readonly began: number
  private moved: { from: Vec; at: number }
  private nearest = { estimate: Infinity, at: 0 }

  constructor(actor: Actor, goal: Goal, way: Way) {
    this.actor = actor
    this.goal = goal
    this.way = way
    this.footing = footingOf(actor, way.cuts)
    this.began = actor.task.now
    this.moved = { from: actor.motion.pos, at: this.began }
  }

  plan(): Promise<Plan> {
    const { actor, way, visited, failed } = this
    actor.eyes.glance()
    const start = standOf(actor, this.footing)
    visited.add(label(start))
    const avoid = (x: number, y: number, z: number): number =>
      failed.has(`${x},${y},${z}`) ? Infinity : (way.toll?.(x, y, z) ?? 0)
    return actor.task.think(
      planRoute(this.footing, start, this.goal, {
        maxDrop: way.maxDrop,
        maxTicks: way.maxTicks,
        maxDive: way.maxDive ?? Math.floor(actor.vitals.oxygen / OXYGEN_A_CELL),
        worthExploring: way.patience === 0 ? undefined : (x, y, z) => !visited.has(`${x},${y},${z}`),
        toll: failed.size > 0 ? avoid : way.toll,
      }),
    )
  }

  async run(): Promise<void> {
    const { actor, way, footing } = this
    const { motion, task } = actor
    const doors = task.keep('doors', () => new Doors())
    const cut = (): void => {
      this.moved.at = task.now
    }
    let stuckAtDoor: Vec | undefined
    try {
      while (!way.enough?.()) {
        motion.releaseKeys()
        await land(actor)
        let plan = await this.plan()
        if (plan.steps.length === 0) {
          await task.join(actor.eyes.survey())
          plan = await this.plan()
        }
        way.vet?.(plan)
        if (plan.steps.length === 0) throw this.noWay(plan, stuckAtDoor)
        const planned = task.now
        const exploring = plan.ends === 'frontier'
        const watch = (left: number): boolean => {
          this.checkProgress(exploring)
          const age = task.now - planned
          const stale = age >= REPLAN_TICKS || (left < REPLAN_STEPS && age >= 4 && plan.steps.length > REPLAN_STEPS + 1)
          return (exploring && stale) || way.enough?.() === true
        }
        const outcome = await stride(actor, plan.steps, { footing, doors, watch, cut })
        if (outcome.ends === 'arrived' && !exploring) break
        if (outcome.ends === 'arrived') this.visited.add(label(plan.steps[plan.steps.length - 1]))
        if ('at' in outcome) this.failed.add(label(outcome.at))
        if (outcome.ends === 'door') stuckAtDoor = outcome.at
        if (task.now === planned) await task.tick()
        this.checkProgress(exploring)
      }
      motion.releaseKeys()
      await doors.shutBehind(actor, [])
    } finally {
      motion.releaseKeys()
    }
  }

  private checkProgress(exploring: boolean): void {
    const { motion, task } = this.actor
    const { pos } = motion
    this.visited.add(label(pos))
    if (distance(pos, this.moved.from) > 1.5) this.moved = { from: pos, at: task.now }
    const estimate = this.goal.estimate(Math.floor(pos.x), pos.y, Math.floor(pos.z))
    if (!exploring || estimate < this.nearest.estimate - 1)
      this.nearest = { estimate: Math.min(estimate, this.nearest.estimate), at: task.now }
    if (task.now - this.moved.at > STALL_TICKS) throw this.stalled()
    if (task.now - this.nearest.at > (this.way.patience || seconds(45))) {
      throw new Refusal(
        'unseen-way',
        'No way there has come into view, after looking around. Try from another side, or dig.',
      )
    }
    if (task.now - this.began > DEADLINE_TICKS)
      throw new Refusal('not-reached', 'The walk has run for 280 s. Call again to go on.')
  }

  private stalled(): Refusal {
    return new Refusal(
      'stalled',
      `Stuck at ${label(this.actor.motion.pos)}: the way looks open but the body makes no headway. Look with scene, then try another.`,
    )
  }

  private noWay(plan: Plan, door: Vec | undefined): Refusal {
    if (door)
      return new Refusal(
        'door',
        `The door at ${label(door)} does not open, and no other way is known. Look for a switch or another entrance.`,
      )
    if (this.failed.size > 0) return this.stalled()
    if (plan.ends === 'budget')
      return new Refusal('budget', 'The search for a route grew too large. Go to a nearer point first.')
    if (plan.searched <= BOXED_IN) {
      return new Refusal(
        'boxed-in',
        'There is no way out of here on foot. Dig out with dig_stair or digat; in the dark, place a torch first.',
      )
    }
    return new Refusal(
      'no-path',
      'No walkable way leads there through what has been seen. Dig, or go to a nearer point and look.',
    )
  }
}
