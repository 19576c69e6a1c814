/** The `goto` tool. */
import { type Fields, failure, Refusal } from '../reply.ts'
import type { Actor } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import { Trait } from '../rules/block-traits.ts'
import { cellOf, round1, rounded } from '../rules/geometry.ts'
import { SAFE_DROP } from './costs.ts'
import { type Destination, destinationOf } from './destination.ts'
import { Move } from './moves.ts'
import type { Plan } from './planner.ts'
import { firstPlan, footingOf, standOf, type Way, walk } from './walk.ts'

/** Longer swims are refused unless accepted: nothing can be fought, placed or eaten well in open water. */
const LONGEST_SWIM = 48
/** The server corrects a move that it refuses within a round trip. */
const CONFIRM_TICKS = 2
const MOST_CORRECTIONS = 3
/** An accepted fall leaves at least this much health. */
const HEALTH_KEPT = 6

interface Summary {
  steps: number
  seconds: number
  complete: boolean
  endsAt: unknown
  maxDrop: number
  swim: number
  doors: number
}

function summarise({ knowledge, rules }: Actor, { steps, ends, ticks }: Plan): Summary {
  let [maxDrop, swim, swum, doors] = [0, 0, 0, 0]
  steps.forEach((step, i) => {
    const state = knowledge.seen.at(step)
    const wet = rules.blocks.is(state, Trait.water)
    if (step.kind === Move.drop && !wet) maxDrop = Math.max(maxDrop, round1(steps[i - 1].height - step.height))
    swum = wet ? swum + 1 : 0
    swim = Math.max(swim, swum)
    if (rules.blocks.is(state, Trait.door)) doors++
  })
  const last = steps.at(-1)
  return {
    steps: steps.length - 1,
    seconds: Math.ceil(ticks / 20),
    complete: ends === 'goal',
    endsAt: last && cellOf(last),
    maxDrop,
    swim,
    doors,
  }
}

function riskOf(actor: Actor, { maxDrop, swim }: Summary): string | undefined {
  if (maxDrop > SAFE_DROP) return `drops ${maxDrop} blocks, which hurts`
  return swim > LONGEST_SWIM && !actor.motion.inWater ? `swims ${swim} blocks or more without rest` : undefined
}

const risky = (risk: string, plan?: Summary): Refusal =>
  new Refusal('risky', `The only way found ${risk}. Call again with accept=true to take it.`, { risk, plan })

export async function goto(actor: Actor, args: Args<'goto'>): Promise<Fields> {
  const { motion, task } = actor
  await task.join(actor.eyes.survey())
  const place = await destinationOf(actor, args)
  task.report({ arrived: false })
  try {
    return args.preview ? await preview(actor, place, args.accept) : await travel(actor, place, args.accept)
  } finally {
    task.report({ pos: rounded(motion.pos), dist: round1(place.distanceFrom(motion.pos)) })
  }
}

const daring = ({ vitals }: Actor): Way => ({
  maxDrop: SAFE_DROP + Math.max(0, Math.floor(vitals.health - HEALTH_KEPT)),
})

async function preview(actor: Actor, place: Destination, accept: boolean): Promise<Fields> {
  const { goal, risk, note } = place.aim(actor)
  let plan = await firstPlan(actor, goal, accept ? daring(actor) : {})
  if (plan.steps.length === 0) plan = await firstPlan(actor, goal, daring(actor))
  if (plan.steps.length === 0)
    throw new Refusal(
      'no-path',
      'No walkable way leads there through what has been seen. Dig, or go to a nearer point and look.',
    )
  const summary = summarise(actor, plan)
  return { preview: true, plan: summary, risk: risk ?? riskOf(actor, summary), note }
}

async function travel(actor: Actor, place: Destination, accept: boolean): Promise<Fields> {
  const { motion, task, vitals, knowledge } = actor
  task.note(`walking to ${place.name}`)
  const vet = (plan: Plan): void => {
    const summary = summarise(actor, plan)
    const risk = riskOf(actor, summary)
    if (risk && !accept) throw risky(risk, summary)
  }
  for (let corrected = 0; corrected < MOST_CORRECTIONS; ) {
    const aim = place.aim(actor)
    if (aim.risk && !accept) throw risky(aim.risk)
    // What comes into view on the way can change where the walk should end.
    let [checked, changed] = [task.now, false]
    const enough = (): boolean => {
      if (task.now - checked >= 10) [checked, changed] = [task.now, place.aim(actor).key !== aim.key]
      return changed
    }
    try {
      await walk(actor, aim.goal, { ...(accept && daring(actor)), vet, enough })
    } catch (error) {
      if (!(error instanceof Refusal) || !['no-path', 'boxed-in', 'unseen-way'].includes(error.reason)) throw error
      if (place.aim(actor).key !== aim.key) continue
      const bold = accept ? undefined : await firstPlan(actor, aim.goal, { ...daring(actor), patience: 0 })
      if (bold?.ends === 'goal') vet(bold)
      throw error
    }
    if (changed) continue
    const corrections = motion.corrections
    motion.keys.jump = motion.inWater && !motion.onGround
    await task.tick(CONFIRM_TICKS + vitals.lag)
    const { x, height, z } = standOf(actor, footingOf(actor))
    if (motion.corrections !== corrections || !aim.goal.reached(x, height, z)) {
      corrected++
      continue
    }
    let { note } = aim
    try {
      if (place.waypoint) knowledge.waypoints.arrive(place.waypoint)
    } catch (error) {
      note = `The journal has no entry for this. ${failure(error).error}`
    }
    return { arrived: true, note }
  }
  throw new Refusal('stalled', 'The server keeps moving the body off that spot. Try one nearby.')
}
