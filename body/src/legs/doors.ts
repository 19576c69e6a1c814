/** Doors and gates on a walk: opened when they bar the way, and put back as they were once the body is through. */
import { aimAt } from '../hands/aim.ts'
import type { Actor } from '../roles.ts'
import { Trait } from '../rules/block-traits.ts'
import { centre, flatDistance, label, type Vec } from '../rules/geometry.ts'

const ANSWER_TICKS = 20
/** The body is clear of a door's swing beyond this distance from the middle of its cell. */
const CLEAR = 0.95

const isOpen = ({ rules, knowledge }: Actor, cell: Vec): boolean => rules.blocks.is(knowledge.seen.at(cell), Trait.open)

/** One click, then the server's word. A second click would only shut it again. */
async function toggle(actor: Actor, cell: Vec): Promise<boolean> {
  const { motion, actions, task, vitals, eyes } = actor
  motion.releaseKeys()
  const aim = await aimAt(actor, cell)
  if (!aim) return false
  const was = isOpen(actor, cell)
  actions.useOnBlock(aim)
  actions.swing()
  return task.until(() => {
    for (const dy of [-1, 0, 1]) eyes.reach({ ...cell, y: cell.y + dy })
    return isOpen(actor, cell) !== was
  }, ANSWER_TICKS + vitals.lag)
}

export class Doors {
  /** Those that were shut when found. */
  private readonly opened = new Map<string, Vec>()

  /** False when the door will not move. */
  async pass(actor: Actor, cell: Vec): Promise<boolean> {
    if (!isOpen(actor, cell)) this.opened.set(label(cell), cell)
    return toggle(actor, cell)
  }

  /** Shuts the doors that the body has left behind. `ahead` are the cells that it is about to enter. */
  async shutBehind(actor: Actor, ahead: Vec[]): Promise<void> {
    for (const [key, cell] of this.opened) {
      const needed = ahead.some(({ x, z }) => x === cell.x && z === cell.z)
      if (needed || flatDistance(actor.motion.pos, centre(cell)) < CLEAR) continue
      if (isOpen(actor, cell) && !(await toggle(actor, cell))) actor.task.report({ leftOpen: cell })
      this.opened.delete(key)
    }
  }
}
