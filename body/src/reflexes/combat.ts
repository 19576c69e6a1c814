/** Fighting back, and keeping the guard up for a pilot who asked for that. */
import { standStill, withArms } from '../combat/arms.ts'
import { Fight } from '../combat/fight.ts'
import { heldBack, pressing } from '../combat/stances.ts'
import { guardOf } from '../combat/weapons.ts'
import { grouped } from '../describe/creatures.ts'
import { label, round1 } from '../rules/geometry.ts'
import type { Reflex } from './reflex.ts'

export const combat: Reflex = {
  name: 'combat',
  priority: 40,
  rest: 20,
  wanted: (observer, habits, now) => pressing(observer, habits, now).length > 0 && !heldBack(observer, habits, now),
  run: (actor) =>
    withArms(actor, async (arms) => {
      const { events, habits, motion, task, vitals } = actor
      const foes = pressing(actor, habits, task.now).map(({ mob }) => mob)
      if (foes.length === 0) return
      events.tell('combat', 'urgent', `Dealing with ${grouped(foes, motion.pos, 3).join(', ')}.`)
      const fight = new Fight(actor, arms)
      await fight.run()
      const outcome = [`${arms.kills} killed`, ...(fight.ran ? [`ran to ${label(motion.pos)}`] : [])].join(', ')
      const data = { kills: arms.kills, swings: arms.swings, shots: fight.shots }
      events.tell('combat', 'wake', `The fight is over: ${outcome}; health ${round1(vitals.health)}.`, data)
    }),
}

export const keepGuard: Reflex = {
  name: 'guard',
  priority: -5,
  ordered: true,
  wanted: (observer, habits) => habits.guarding === true && !observer.motion.inBed && guardOf(observer) !== undefined,
  run: (actor) =>
    withArms(actor, async (arms) => {
      const { habits, knowledge, rules, task } = actor
      await (rules.era.guard === 'sword' ? arms.draw(guardOf(actor)) : arms.strap())
      for (; habits.guarding && guardOf(actor); await task.tick()) {
        const threat = knowledge.threats.all.find(({ cause }) => cause)
        standStill(actor)
        if (threat) arms.face(threat.mob)
        arms.raise()
      }
    }),
}
