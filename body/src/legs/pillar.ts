/** The `pillar` and `bridging` tools. */
import { keepingHand } from '../hands/equip.ts'
import { type Fields, Refusal, refusalOf, shortfall } from '../reply.ts'
import type { Actor } from '../roles.ts'
import type { Desk } from '../routes/handler.ts'
import type { Args } from '../routes/tools.generated.ts'
import { Trait } from '../rules/block-traits.ts'
import { label, offset, rounded } from '../rules/geometry.ts'
import { cheapStacks, tower } from './scaffolding.ts'
import { footingOf, land, standOf } from './walk.ts'

export function bridging(desk: Desk, { on }: Args<'bridging'>): Fields {
  const { habits } = desk
  habits.bridging = on ?? habits.bridging
  const blocks = cheapStacks(desk).reduce((sum, { count }) => sum + count, 0)
  const note = habits.bridging && blocks === 0 ? 'No dirt, cobblestone or other cheap block is carried.' : undefined
  return { bridging: habits.bridging, blocks, note }
}

async function rise(actor: Actor): Promise<void> {
  const { eyes, knowledge, rules, motion } = actor
  const stand = standOf(actor, footingOf(actor))
  if (motion.inWater || !motion.onGround)
    throw new Refusal('no-floor', 'A pillar needs dry ground under the feet. Get out of the water or off the ladder.')
  eyes.glance()
  const feet = knowledge.seen.at(stand)
  if (!rules.blocks.is(feet, Trait.replaceable))
    throw new Refusal(
      'no-room',
      `The feet are in ${rules.blocks.name(feet)}, where no block can go. Step onto a full block.`,
    )
  const overhead = offset(stand, 0, 2, 0)
  const state = knowledge.seen.at(overhead)
  if (rules.blocks.is(state, Trait.solid | Trait.hazard | Trait.water))
    throw new Refusal(
      'no-room',
      `The ${rules.blocks.name(state)} at ${label(overhead)} is in the way. Dig it, or move.`,
    )
  await tower(actor, stand, cheapStacks(actor)[0])
}

export function pillar(actor: Actor, { height }: Args<'pillar'>): Promise<Fields> {
  const { motion, task } = actor
  return keepingHand(actor, async () => {
    await land(actor)
    const base = task.keep('base', () => Math.round(motion.pos.y))
    const rose = (): number => Math.round(motion.pos.y) - base
    for (;;) {
      task.report({ placed: rose(), rose: rose(), pos: rounded(motion.pos) })
      if (rose() >= height) return {}
      const before = rose()
      const refusal =
        (await refusalOf(rise(actor))) ??
        (rose() > before ? undefined : new Refusal('stalled', 'The body did not get onto the block. Look with scene.'))
      if (refusal) return { ...shortfall(refusal, rose() > 0), stopped: refusal.reason }
    }
  })
}
