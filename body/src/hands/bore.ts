/** The `dig_stair` and `dig_tunnel` tools: a passage dug one step at a time, looking before each. */
import { BLOCKED } from '../legs/footing.ts'
import { nearCell } from '../legs/goals.ts'
import { footingOf, land, standOf, walk } from '../legs/walk.ts'
import { type Fields, Refusal, refusalOf } from '../reply.ts'
import type { Actor } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import { Trait } from '../rules/block-traits.ts'
import { isCommon } from '../rules/drops.ts'
import {
  add,
  type Cardinal,
  cardinalOf,
  cellOf,
  distance,
  label,
  offset,
  rounded,
  STEP,
  type Vec,
} from '../rules/geometry.ts'
import { digCell } from './dig.ts'
import { liquidBeside } from './dig-safety.ts'
import { fetchDrops } from './drops.ts'
import { placeAt } from './place.ts'
import { pockets } from './pockets.ts'

/** Sand or gravel from above lands within this many ticks. */
const FALL_TICKS = 14
const DEEPEST_GRAVEL = 24
const LIQUID = Trait.water | Trait.lava

interface Plan {
  readonly dir: Cardinal
  readonly rise: -1 | 0 | 1
  readonly steps: number
  /** A torch every this many steps; 0 for none. */
  readonly torch: number
  readonly anyway: boolean
}

class Bore {
  steps = 0
  dug = 0
  torches = 0
  /** Ore seen on the way and still in place. */
  readonly found = new Map<string, Vec>()
  readonly plan: Plan
  at: Vec

  constructor(actor: Actor, plan: Plan) {
    this.plan = plan
    this.at = cellOf(standOf(actor, footingOf(actor)))
  }

  async advance(actor: Actor): Promise<void> {
    const { dir, rise, torch } = this.plan
    const { eyes, knowledge, rules } = actor
    await walk(actor, nearCell(this.at, 0), { patience: 0 })
    const ahead = add(this.at, STEP[dir])
    const to = offset(ahead, 0, rise, 0)
    // From eye level outwards, so that each cell is in view before it is dug.
    const cells = rise > 0 ? [offset(this.at, 0, 2, 0), to, offset(to, 0, 1, 0)] : [offset(ahead, 0, 1, 0), ahead]
    if (rise < 0) cells.push(to)
    // The second pass takes what fell or ran in during the first.
    for (const cell of [...cells, ...cells]) await this.clear(actor, cell)
    eyes.glance()
    const floor = offset(to, 0, -1, 0)
    eyes.reach(floor)
    if (footingOf(actor).stand(to.x, to.y, to.z) <= BLOCKED) {
      const state = knowledge.seen.at(floor)
      const liquid = rules.blocks.is(state, LIQUID | Trait.hazard)
      if (liquid)
        throw new Refusal(
          'liquid',
          `Stopped: ${rules.blocks.name(state)} at ${label(floor)}, where the floor should be. Turn, or block it.`,
        )
      throw new Refusal(
        'opening',
        `Stopped: no floor at ${label(floor)}, so the way opens into a hollow. Look with scene, then turn or place a block there.`,
      )
    }
    await walk(actor, nearCell(to, 0), { patience: 0 })
    const behind = this.at
    this.at = to
    this.steps++
    if (torch > 0 && this.steps % torch === 0) await this.light(actor, behind)
    eyes.glance()
    const ores = rules.blocks.maskOf(Trait.ore)
    for (const cell of knowledge.seen.nearest(ores, actor.motion.eye, 6)) this.found.set(label(cell), cell)
  }

  private async clear(actor: Actor, cell: Vec): Promise<void> {
    const { rules, knowledge, eyes, task } = actor
    const { blocks } = rules
    const look = (at: Vec): number => {
      eyes.reach(at)
      return knowledge.seen.at(at)
    }
    for (let i = 0; i < DEEPEST_GRAVEL; i++) {
      const state = look(cell)
      const liquid = blocks.is(state, LIQUID)
        ? `${blocks.is(state, Trait.lava) ? 'lava' : 'water'} at ${label(cell)}`
        : liquidBeside(actor, cell, LIQUID)
      if (liquid) throw new Refusal('liquid', `Stopped: ${liquid}. Block it or step back, then turn.`)
      if (blocks.is(state, Trait.unknown))
        throw new Refusal('unseen', `Stopped: ${label(cell)} cannot be seen from here. Move a step and try again.`)
      if (!blocks.is(state, Trait.solid | Trait.hazard)) return
      const area = knowledge.protector(cell)
      if (area)
        throw new Refusal('protected', `Stopped: ${label(cell)} is in the protected area "${area}". Dig elsewhere.`)
      await digCell(actor, cell, { mayLoseDrop: this.plan.anyway || isCommon(blocks.name(state)) })
      this.dug++
      // What was resting on it may be falling already, and then the cell above reads as empty too.
      const loose = (): boolean =>
        knowledge.sightings.now.some((s) => s.name === 'falling_block' && distance(s.pos, cell) < 6)
      eyes.watch()
      if (blocks.is(look(offset(cell, 0, 1, 0)), Trait.falls) || loose()) await this.letFall(actor, cell)
      task.note(`step ${this.steps + 1} of ${this.plan.steps}`)
    }
    throw new Refusal('falling', `Stopped: sand or gravel keeps falling into ${label(cell)}. Dig elsewhere.`)
  }

  /** Loose blocks over the body's own head would bury it, so it waits for them a step back. */
  private async letFall(actor: Actor, cell: Vec): Promise<void> {
    if (cell.x !== this.at.x || cell.z !== this.at.z) return actor.task.tick(FALL_TICKS)
    const back = offset(add(this.at, STEP[this.plan.dir], -1), 0, this.steps > 0 ? -1 : 0, 0)
    await refusalOf(walk(actor, nearCell(back, 0), { patience: 0 }))
    await actor.task.tick(FALL_TICKS)
    for (const dy of [1, 0]) await this.clear(actor, offset(this.at, 0, dy, 0))
    await walk(actor, nearCell(this.at, 0), { patience: 0 })
  }

  private async light(actor: Actor, cell: Vec): Promise<void> {
    const torch = pockets(actor).find(({ name }) => name === 'torch')
    if (torch && actor.eyes.ambience().light < 12 && !(await refusalOf(placeAt(actor, cell, torch)))) this.torches++
  }
}

async function bore(actor: Actor, plan: Plan, fields: (work: Bore) => Fields): Promise<Fields> {
  const { task, knowledge, rules, motion } = actor
  await land(actor)
  actor.eyes.glance()
  const work = task.keep('bore', () => new Bore(actor, plan))
  let stop: Refusal | undefined
  try {
    while (!stop && work.steps < plan.steps) {
      stop = await refusalOf(work.advance(actor))
      task.report(fields(work))
    }
    if (work.dug > 0 && stop?.reason !== 'liquid') {
      const ways = [{ patience: 0, maxDrop: 1, maxTicks: 40 }]
      await fetchDrops(actor, { wanted: ({ pos }) => distance(pos, work.at) < 3, ways })
      await refusalOf(walk(actor, nearCell(work.at, 0), { patience: 0 }))
    }
  } finally {
    const ores = [...work.found.values()].filter((cell) => rules.blocks.is(knowledge.seen.at(cell), Trait.ore))
    const found: Record<string, { count: number; nearest: Vec }> = {}
    for (const cell of ores.sort((a, b) => distance(a, motion.pos) - distance(b, motion.pos))) {
      const name = rules.blocks.name(knowledge.seen.at(cell))
      found[name] = { nearest: found[name]?.nearest ?? cell, count: (found[name]?.count ?? 0) + 1 }
    }
    task.report({
      ...fields(work),
      dir: work.plan.dir,
      pos: rounded(motion.pos),
      torches: work.torches || undefined,
      found: ores.length > 0 ? found : undefined,
    })
  }
  if (stop && work.steps === 0) throw stop
  return stop ? { partial: true, stopped: stop.reason, hint: stop.message } : {}
}

export function digStair(actor: Actor, { dir, up, steps, torch, anyway }: Args<'dig_stair'>): Promise<Fields> {
  const plan: Plan = { dir: dir ?? cardinalOf(actor.motion.yaw), rise: up ? 1 : -1, steps, torch, anyway }
  return bore(actor, plan, (work) => ({ climbed: work.steps * plan.rise, dug: work.dug, endY: work.at.y }))
}

export function digTunnel(actor: Actor, { dir, length, torch, anyway }: Args<'dig_tunnel'>): Promise<Fields> {
  const plan: Plan = { dir: dir ?? cardinalOf(actor.motion.yaw), rise: 0, steps: length, torch, anyway }
  return bore(actor, plan, (work) => ({ advanced: work.steps, dug: work.dug }))
}
