/** Crafting tables, chests, furnaces and the like. Only those that the body has seen are used. */
import { Refusal, refusalOf } from '../reply.ts'
import type { Actor } from '../roles.ts'
import { label, type Vec } from '../rules/geometry.ts'
import { approach } from './aim.ts'

const MOST_TRIED = 4

/** Seen blocks of the kinds within a radius, nearest first. */
export async function stationsNear(actor: Actor, names: string[], radius: number): Promise<Vec[]> {
  const { rules, eyes, knowledge, motion, task } = actor
  const mask = rules.blocks.mask(names)
  eyes.glance()
  await task.join(eyes.search(mask, radius, 16))
  return [...knowledge.seen.nearest(mask, motion.eye, radius)]
}

/** Walks to within reach of the first of the cells that still holds such a block. Undefined when none does. */
export async function goToStation(actor: Actor, names: string[], cells: Vec[]): Promise<Vec | undefined> {
  const stillThere = (cell: Vec): boolean => names.includes(actor.rules.blocks.name(actor.knowledge.seen.at(cell)))
  let unreachable: Vec | undefined
  for (const cell of cells.slice(0, MOST_TRIED)) {
    const refusal = await refusalOf(approach(actor, cell))
    if (!stillThere(cell)) continue
    if (!refusal) return cell
    unreachable ??= cell
  }
  if (!unreachable) return undefined
  const name = actor.rules.blocks.name(actor.knowledge.seen.at(unreachable))
  throw new Refusal(
    'unreachable',
    `No way was found to the ${name} at ${label(unreachable)}. Clear a way, or place another.`,
  )
}
