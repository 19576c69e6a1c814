/** Staying afloat, and coming up for air. */
import { seconds } from '../control/clock.ts'
import { submerged } from '../describe/self.ts'
import { DESPERATE_DIVE, footingOf, openAir, walk } from '../legs/walk.ts'
import { refusalOf } from '../reply.ts'
import type { Reflex } from './reflex.ts'

/** A job may use the breath down to here, out of 20. */
const LOW_OXYGEN = 5
const RECOVERED = 18

export const float: Reflex = {
  name: 'float',
  priority: -1,
  wanted: (observer) => observer.motion.inWater && (!observer.motion.onGround || submerged(observer)),
  async run({ motion, task }) {
    motion.keys.jump = true
    await task.until(() => !motion.inWater, Infinity)
  },
}

export const swimUp: Reflex = {
  name: 'swim_up',
  priority: 80,
  wanted: (observer) => observer.vitals.oxygen <= LOW_OXYGEN && submerged(observer),
  async run(actor) {
    const { motion, task, vitals, events } = actor
    events.tell('drowning', 'urgent', `Oxygen is down to ${vitals.oxygen} of 20. Swimming for air.`)
    const air = openAir(footingOf(actor))
    for (const until = task.now + seconds(20); task.now < until && submerged(actor); ) {
      const { y } = motion.pos
      motion.keys.jump = true
      await task.tick(5)
      // Under a ceiling, straight up gains nothing.
      if (motion.pos.y < y + 0.05 && submerged(actor))
        await refusalOf(walk(actor, air, { maxDive: DESPERATE_DIVE, places: false }))
    }
    motion.keys.jump = true
    await task.until(() => vitals.oxygen >= RECOVERED, seconds(5))
  },
}
