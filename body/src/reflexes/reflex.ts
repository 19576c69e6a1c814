/** Something that the body does unasked. */
import type { Actor, Habits, Observer } from '../roles.ts'

export interface Reflex {
  readonly name: string
  /** Above 0 it takes the body from a job; below 0 it runs only when the body is idle. */
  readonly priority: number
  /** Asked each tick, so it must be cheap. */
  wanted(observer: Observer, habits: Habits): boolean
  run(actor: Actor): Promise<void>
}
