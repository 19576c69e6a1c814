/** The `mine` and `gather` tools: dig seen blocks of a kind, and fetch what they drop. */
import { facing } from '../legs/goals.ts'
import { type Way, walk } from '../legs/walk.ts'
import { type Fields, Refusal, refusalOf, shortfall } from '../reply.ts'
import type { Actor } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import { Trait } from '../rules/block-traits.ts'
import { dropsOf, isCommon } from '../rules/drops.ts'
import {
  add,
  centre,
  distance,
  FACES,
  flatDistance,
  label,
  occupies,
  offset,
  towards,
  type Vec,
  vec,
} from '../rules/geometry.ts'
import { blocksNamed, type Rules } from '../rules/rules.ts'
import { approach } from './aim.ts'
import { type DigTerms, digCell, toolFor } from './dig.ts'
import { buries, holdsUp, liquidBeside } from './dig-safety.ts'
import { fetchDug, type Missed } from './drops.ts'
import { placeAt } from './place.ts'
import { countOf, pockets, pocketsFull, roomFor } from './pockets.ts'
import { Trees } from './trees.ts'

/** How many of the nearest blocks are weighed against each other. */
const SHORTLIST = 48
/** It gives up after this many blocks in a row that it cannot get to. */
const MOST_FAILURES = 8
/** Blocks are dug from this near where possible, so that their drops fall within reach. */
const CLOSE_REACH = 2.4
const SOIL = /^(dirt|grass_block|coarse_dirt|podzol|rooted_dirt|clay)$/

interface Order extends DigTerms {
  readonly blocks: string[]
  readonly drops: string[]
  readonly radius: number
  readonly natural: boolean
  /** How far below the starting feet a block may lie. */
  readonly depth: number
  readonly cutsLeaves: boolean
  /** How many more blocks are wanted, given how many have been dug and how many items gained. */
  wanted(dug: number, gathered: number): number
}

class Harvest {
  dug = 0
  missed: Missed[] = []
  private readonly order: Order
  private readonly origin: Vec
  private readonly before: number
  private readonly trees = new Trees()
  /** Blocks passed over, each with why. */
  private readonly skipped = new Map<string, string>()
  /** Blocks that the rules leave alone, each with the rule. Unlike skipped ones they are judged again each time. */
  private readonly passed = new Map<string, string>()
  /** Where blocks were dug whose drops are still to fetch. */
  private unfetched: Vec[] = []
  /** Items gained when drops were last fetched. */
  private counted = 0

  constructor(actor: Actor, order: Order) {
    this.order = order
    this.origin = actor.motion.pos
    this.before = countOf(actor, order.drops)
  }

  gathered(actor: Actor): number {
    return Math.max(0, countOf(actor, this.order.drops) - this.before)
  }

  /** Returns why it stopped short, if it did. */
  async run(actor: Actor, report: () => void): Promise<Refusal | undefined> {
    const { order } = this
    let why: Refusal | undefined
    for (let failures = 0; !why; report()) {
      const wanted = order.wanted(this.dug, Math.max(this.gathered(actor), this.counted + this.unfetched.length)) > 0
      const cell =
        wanted && failures < MOST_FAILURES && this.missed.length < MOST_FAILURES ? await this.next(actor) : undefined
      if (this.unfetched.length > 0 && !(cell && this.unfetched.length < 8 && this.atHand(actor, cell)))
        await this.fetch(actor)
      else if (!wanted) return undefined
      else if (!cell) why = this.noneLeft()
      else {
        const refusal = await refusalOf(this.take(actor, cell))
        failures = refusal ? failures + 1 : 0
        if (refusal && ['no-tool', 'too-hard', 'unbreakable', 'pockets-full', 'no-answer'].includes(refusal.reason))
          why = refusal
        else if (refusal) this.skipped.set(label(cell), refusal.reason === 'refused' ? 'refused' : 'unreachable')
      }
    }
    if (this.unfetched.length > 0) await this.fetch(actor)
    report()
    return why
  }

  private async next(actor: Actor): Promise<Vec | undefined> {
    const { rules, eyes, knowledge, motion, task } = actor
    const { order, origin } = this
    const mask = rules.blocks.mask(order.blocks)
    const effort = (cell: Vec): number => {
      const rise = cell.y - motion.pos.y
      return flatDistance(motion.pos, centre(cell)) + (rise < -0.5 ? 2.5 * -rise : rise > 5 ? 4 * rise : 0.4 * rise)
    }
    for (const far of [false, true]) {
      if (far)
        await task.join(
          eyes
            .survey()
            .then(() => eyes.search(mask, Math.min(64, order.radius + distance(origin, motion.pos)), SHORTLIST)),
        )
      else eyes.glance()
      const found: Vec[] = []
      for (const cell of knowledge.seen.nearest(
        mask,
        motion.eye,
        far ? order.radius + distance(origin, motion.eye) : 8,
      )) {
        if (
          distance(centre(cell), origin) > order.radius + 1 ||
          this.skipped.has(label(cell)) ||
          this.ruledOut(actor, cell)
        )
          continue
        if (found.push(cell) >= SHORTLIST) break
      }
      if (found.length > 0) return found.sort((a, b) => effort(a) - effort(b))[0]
    }
    return undefined
  }

  private ruledOut(actor: Actor, cell: Vec): boolean {
    const { order } = this
    const { knowledge, rules } = actor
    const log = rules.blocks.is(knowledge.seen.at(cell), Trait.log)
    let why: string | undefined
    if (cell.y < Math.floor(this.origin.y) - order.depth) why = 'too-deep'
    else if (knowledge.protector(cell)) why = 'protected'
    else if (this.isTread(actor, cell) && !rules.blocks.is(knowledge.seen.at(cell), Trait.ore | Trait.log))
      why = 'way-back'
    else if (log && order.natural && !this.trees.isTree(actor, cell)) why = 'not-natural'
    else if (distance(cell, actor.motion.pos) < 12 && liquidBeside(actor, cell, Trait.lava)) why = 'lava'
    if (why) this.passed.set(label(cell), why)
    else this.passed.delete(label(cell))
    return why !== undefined
  }

  /** A step of the way that the body came by. Losing it could leave the body in a pit. */
  private isTread({ knowledge }: Actor, cell: Vec): boolean {
    const neighbours = FACES.slice(2).map((side) => add(cell, side))
    const stepped = neighbours.some((next) => [-1, 1].some((dy) => knowledge.trail.has(offset(next, 0, dy, 0))))
    return stepped && knowledge.trail.has(cell)
  }

  /** Puts a plain block where ore was taken out of a step. */
  private async mend(actor: Actor, cell: Vec): Promise<void> {
    const filler = pockets(actor).find(({ name }) => name === 'dirt' || isCommon(name))
    if (!filler || !this.isTread(actor, cell) || !actor.rules.blocks.is(actor.knowledge.seen.at(cell), Trait.air))
      return
    const terms = { patience: 0, maxDrop: 1, avoid: (feet: Vec) => occupies(feet, cell) }
    const floor = offset(cell, 0, -1, 0)
    await refusalOf(approach(actor, floor, terms).then(() => placeAt(actor, cell, filler)))
  }

  private atHand(actor: Actor, cell: Vec): boolean {
    const near = flatDistance(actor.motion.pos, centre(cell)) <= CLOSE_REACH + 0.5
    return near && actor.eyes.reach(cell) !== null && !this.unsafeFrom(actor, cell, actor.motion.pos)
  }

  private unsafeFrom(actor: Actor, cell: Vec, feet: Vec): boolean {
    return holdsUp(cell, feet) || buries(actor, cell, feet)
  }

  private way(actor: Actor, digsEarth: boolean): Way {
    const { blocks } = actor.rules
    const leaves = this.order.cutsLeaves
    if (!leaves && !digsEarth) return {}
    return {
      cuts: (x, y, z, state) => {
        const earth =
          digsEarth &&
          (SOIL.test(blocks.name(state)) || (isCommon(blocks.name(state)) && blocks.name(state) !== 'cobblestone'))
        return (
          (earth || (leaves && blocks.is(state, Trait.wild))) &&
          !actor.knowledge.protector(vec(x, y, z)) &&
          !this.isTread(actor, vec(x, y, z))
        )
      },
      maxTicks: digsEarth ? 120 : undefined,
    }
  }

  private async take(actor: Actor, cell: Vec): Promise<void> {
    const { rules, knowledge, task } = actor
    const kind = rules.blocks.kind(knowledge.seen.at(cell))
    toolFor(actor, kind, this.order)
    const [drop] = this.order.silk ? [kind.name] : dropsOf(kind, rules.items)
    if (drop && roomFor(actor, drop) <= this.unfetched.length) throw pocketsFull(drop)
    task.note(`digging ${kind.name} at ${label(cell)}`)
    if (!this.atHand(actor, cell)) {
      const terms = { ...this.way(actor, false), avoid: (feet: Vec) => this.unsafeFrom(actor, cell, feet) }
      const far = await refusalOf(approach(actor, cell, { ...terms, within: CLOSE_REACH, patience: 0 }))
      if (far) await this.comeWithinReach(actor, cell, terms)
    }
    if (rules.blocks.kind(knowledge.seen.at(cell)) !== kind || this.ruledOut(actor, cell)) return
    await digCell(actor, cell, this.order)
    this.dug++
    this.unfetched.push(cell)
  }

  /** A log deep in a crown is reached by cutting the leaves in front of it. */
  private async comeWithinReach(actor: Actor, cell: Vec, terms: Way): Promise<void> {
    const { eyes, motion, rules, knowledge } = actor
    for (let cut = 0; this.order.cutsLeaves && cut < 3 && !eyes.reach(cell); cut++) {
      const dist = distance(motion.eye, centre(cell))
      const { first } = eyes.trace(towards(motion.eye, centre(cell)), dist)
      if (dist > 4.8 || !first || !rules.blocks.is(first.state, Trait.wild) || knowledge.protector(first)) break
      await digCell(actor, vec(first.x, first.y, first.z))
    }
    await approach(actor, cell, terms)
  }

  private async fetch(actor: Actor): Promise<void> {
    const { order } = this
    const holes = this.unfetched
    // A drop in a hole too small for the body is reached by widening the hole.
    // No drop is worth a jump into a pit that cannot be climbed out of.
    const ways = [
      { ...this.way(actor, false), maxDrop: 1 },
      { ...this.way(actor, true), maxDrop: 1, patience: 0 },
    ]
    const wanted = (name: string): boolean => order.drops.includes(name) || !order.cutsLeaves
    const expected = order.drops.length > 0 && !order.mayLoseDrop ? this.counted + holes.length : 0
    this.missed.push(
      ...(await fetchDug(actor, holes, { ways, wanted, enough: () => this.gathered(actor) >= expected })),
    )
    this.unfetched = []
    this.counted = this.gathered(actor)
    if (order.wanted(this.dug, this.counted) > 0) await this.lookInto(actor, holes)
    for (const hole of holes) await this.mend(actor, hole)
  }

  /** More of a vein may lie behind what was dug, where it shows only from straight in front. */
  private async lookInto(actor: Actor, holes: Vec[]): Promise<void> {
    const { rules, knowledge, eyes } = actor
    if (!this.order.blocks[0].endsWith('_ore')) return
    for (const hole of holes) {
      eyes.glance()
      const unseen = FACES.filter((side) => knowledge.seen.at(add(hole, side)) === rules.blocks.unknown)
      if (unseen.length > 0) await refusalOf(walk(actor, facing(hole), { patience: 0, maxTicks: 30 }))
    }
  }

  private noneLeft(): Refusal {
    const { blocks, radius } = this.order
    const what = blocks.length > 2 ? 'such block' : blocks[0]
    if (this.missed.length >= MOST_FAILURES)
      return new Refusal(
        'drops-lost',
        'Too many drops fall where they cannot be fetched. Make a way to them, then collect.',
      )
    const reasons = new Set([...this.skipped.values(), ...this.passed.values()])
    const advice: Record<string, string> = {
      refused: `The server would not let ${what} be dug here. The area may be protected.`,
      unreachable: `No way was found to the ${what} that has been seen. Go nearer, or dig or build towards it.`,
      lava: `The ${what} that is left lies next to lava. Block the lava first, or use digat.`,
      protected: `The ${what} that is left is in a protected area. Look elsewhere.`,
      'not-natural': `The ${what} in view is not part of a tree. Look elsewhere, or pass natural=false if it may be taken.`,
      'way-back': `The ${what} that is left holds up the way back. Dig on with dig_tunnel or dig_stair.`,
      'too-deep': `The ${what} that has been seen lies over 2 below the feet. Go down to it, or use mine.`,
    }
    const reason = Object.keys(advice).find((key) => reasons.has(key))
    if (reason) return new Refusal(reason, advice[reason])
    return new Refusal(
      'unseen',
      `No ${this.dug > 0 ? 'more ' : ''}${what} has been seen within ${radius} blocks. Explore, or dig to where it lies.`,
    )
  }
}

const allDrops = (rules: Rules, blocks: string[], silk: boolean): string[] =>
  silk
    ? blocks
    : blocks.flatMap((name) => {
        const kind = rules.blocks.kinds.get(name)
        return kind ? dropsOf(kind, rules.items) : []
      })

/** Batch work that did some of its order succeeds, and says why it is short. */
async function harvest(actor: Actor, order: Order, dugField: string): Promise<Fields> {
  const work = actor.task.keep('harvest', () => new Harvest(actor, order))
  const report = (): void =>
    actor.task.report({
      [dugField]: work.dug,
      gathered: work.gathered(actor),
      missed: work.missed.length > 0 ? work.missed : undefined,
    })
  report()
  const why = await work.run(actor, report).finally(report)
  return why ? shortfall(why, work.dug > 0) : {}
}

export function mine(actor: Actor, { name, count, radius, natural, silk, anyway }: Args<'mine'>): Promise<Fields> {
  const blocks = blocksNamed(actor.rules, name)
  const drops = allDrops(actor.rules, blocks, silk)
  const terms = { silk, mayLoseDrop: anyway, depth: Infinity, cutsLeaves: false }
  return harvest(actor, { ...terms, blocks, drops, radius, natural, wanted: (dug) => count - dug }, 'mined')
}

/** A resource is a block, or an item that blocks drop: cobblestone comes from stone, and raw iron from its ore. */
function sourcesOf(rules: Rules, resource: string): { blocks: string[]; drops: string[] } {
  const items = rules.itemNames.lookUp(resource)
  const sources = [...rules.blocks.kinds.values()]
    .filter((kind) => !items.includes(kind.name) && dropsOf(kind, rules.items).some((drop) => items.includes(drop)))
    .map((kind) => kind.name)
    .filter((name) => !/^potted_|_ore_block$|campfire|^(ender_chest|bookshelf|farmland|dirt_path)$/.test(name))
  if (sources.length === 0) {
    const blocks = blocksNamed(rules, resource)
    return { blocks, drops: allDrops(rules, blocks, false) }
  }
  // Cobblestone that lies about as a block has been built with; dirt has not.
  const wild = items.filter((name) => rules.blocks.kinds.has(name) && !name.startsWith('cobble'))
  return { blocks: [...sources, ...wild], drops: items }
}

export function gather(actor: Actor, { resource, amount, radius, natural, silk }: Args<'gather'>): Promise<Fields> {
  const named = silk ? blocksNamed(actor.rules, resource) : undefined
  const { blocks, drops } = named ? { blocks: named, drops: named } : sourcesOf(actor.rules, resource)
  if (drops.length === 0)
    throw new Refusal('no-drop', `${blocks[0]} drops nothing. Use mine to clear it, or silk=true.`)
  const cutsLeaves = blocks.some((name) => name.endsWith('_log'))
  const terms = { silk, depth: 2, cutsLeaves }
  return harvest(actor, { ...terms, blocks, drops, radius, natural, wanted: (_, gathered) => amount - gathered }, 'dug')
}
