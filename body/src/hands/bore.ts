/** The `dig_stair` and `dig_tunnel` tools: a passage dug one step at a time, looking before each. */
import { BLOCKED } from '../legs/footing.ts'
import { awayFrom, nearCell } from '../legs/goals.ts'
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
  centre,
  distance,
  flatDistance,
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

const stoppedBy = (liquid: string): Refusal =>
  new Refusal('liquid', `Stopped: ${liquid}. Block it or step back, then turn.`)

function look({ eyes, knowledge }: Actor, cell: Vec): number {
  eyes.reach(cell)
  return knowledge.seen.at(cell)
}

function falling({ eyes, knowledge }: Actor, cell: Vec): boolean {
  eyes.watch()
  return knowledge.sightings.now.some(
    ({ name, pos }) => name === 'falling_block' && flatDistance(pos, centre(cell)) < 1,
  )
}

class Bore {
  steps = 0
  dug = 0
  torches = 0
  /** Ore seen on the way and still in place. */
  readonly found = new Map<string, Vec>()
  readonly plan: Plan
  at: Vec
  behind: Vec

  constructor(actor: Actor, plan: Plan) {
    this.plan = plan
    this.at = cellOf(standOf(actor, footingOf(actor)))
    this.behind = this.at
  }

  async advance(actor: Actor): Promise<void> {
    const { dir, rise, torch } = this.plan
    const { eyes, knowledge, rules } = actor
    await walk(actor, nearCell(this.at, 0), { patience: 0 })
    const ahead = add(this.at, STEP[dir])
    const to = offset(ahead, 0, rise, 0)
    if (rise > 0) await this.clearOverhead(actor)
    // From eye level outwards, so that each cell is in view before it is dug. Going up, the headroom for the next
    // jump is dug from here, so that whatever falls from above it lands in front of the body.
    const cells = (rise > 0 ? [1, 2, 3] : rise < 0 ? [1, 0, -1] : [1, 0]).map((dy) => offset(ahead, 0, dy, 0))
    for (let before = -1, passes = 0; before !== this.dug; passes++) {
      if (passes > DEEPEST_GRAVEL)
        throw new Refusal('falling', `Stopped: sand or gravel keeps falling at ${label(ahead)}. Dig elsewhere.`)
      before = this.dug
      for (const cell of cells) if (await this.clear(actor, cell)) await this.letFall(actor, cell)
    }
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
    this.behind = this.at
    this.at = to
    this.steps++
    if (torch > 0 && this.steps % torch === 0) await this.light(actor, this.behind)
    eyes.glance()
    const ores = rules.blocks.maskOf(Trait.ore)
    for (const cell of knowledge.seen.nearest(ores, actor.motion.eye, 6)) this.found.set(label(cell), cell)
  }

  /** Digs a cell out if it is in the way, and says whether something may fall into it. */
  private async clear(actor: Actor, cell: Vec): Promise<boolean> {
    const { rules, knowledge, eyes, task } = actor
    const { blocks } = rules
    const state = look(actor, cell)
    const inside = `${blocks.is(state, Trait.lava) ? 'lava' : 'water'} at ${label(cell)}`
    if (blocks.is(state, LIQUID)) throw stoppedBy(inside)
    if (blocks.is(state, Trait.unknown)) {
      throw new Refusal('unseen', `Stopped: ${label(cell)} cannot be seen from here. Move a step and try again.`)
    }
    const liquid = liquidBeside(actor, cell, LIQUID)
    if (liquid) throw stoppedBy(liquid)
    if (!blocks.is(state, Trait.solid | Trait.hazard)) return false
    const area = knowledge.protector(cell)
    if (area)
      throw new Refusal('protected', `Stopped: ${label(cell)} is in the protected area "${area}". Dig elsewhere.`)
    task.note(`step ${this.steps + 1} of ${this.plan.steps}`)
    await digCell(actor, cell, {
      mayLoseDrop: this.plan.anyway || isCommon(blocks.name(state)) || blocks.name(state) === 'copper_ore',
    })
    this.dug++
    eyes.glance()
    // What rested on it may be too dark to see, or on its way already so that the cell above reads as empty.
    return blocks.is(look(actor, offset(cell, 0, 1, 0)), Trait.falls | Trait.unknown) || falling(actor, cell)
  }

  private async letFall(actor: Actor, cell: Vec): Promise<void> {
    await actor.task.tick(FALL_TICKS)
    await actor.task.until(() => !falling(actor, cell), 3 * FALL_TICKS)
  }

  /** Only the first step of a stair has to dig over the body's own head. */
  private async clearOverhead(actor: Actor): Promise<void> {
    const ceiling = offset(this.at, 0, 2, 0)
    const loose = new Refusal(
      'falling',
      `Stopped: sand or gravel over ${label(this.at)} would bury the body. Start from another spot.`,
    )
    if (actor.rules.blocks.is(look(actor, ceiling), Trait.falls)) throw loose
    if (!(await this.clear(actor, ceiling))) return
    await refusalOf(walk(actor, awayFrom(this.at, 1), { patience: 0 }))
    throw loose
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
    // Liquid that has been let in is not waited for.
    if (stop?.reason === 'liquid') await refusalOf(walk(actor, nearCell(work.behind, 0), { patience: 0 }))
    else if (work.dug > 0 && stop?.reason !== 'falling') {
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
