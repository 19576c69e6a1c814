/** Something that the body does unasked. */
import type { Actor, Habits, Observer } from '../roles.ts'

export interface Reflex {
  readonly name: string
  /** Above 0 it takes the body from a job; below 0 it runs only when the body is idle. */
  readonly priority: number
  /** It carries out an order of the pilot's, so it has no switch and reports its own troubles. */
  readonly ordered?: boolean
  /** Ticks to wait after a failure, where the usual three seconds would be fatal. */
  readonly rest?: number
  /** Its cause and its preconditions. Asked each tick in which it could have the body, so it must be cheap. */
  wanted(observer: Observer, habits: Habits, now: number): boolean
  /** A `Refusal` is a failure. After three in a row the pilot is told its sentence, and the reflex backs off. */
  run(actor: Actor): Promise<void>
}

/** A `wanted` that is true once the cause has been there for so many ticks on end. */
export function lasting(ticks: number, cause: (observer: Observer) => boolean): Reflex['wanted'] {
  let [since, last] = [0, -Infinity]
  return (observer, _, now) => {
    if (!cause(observer)) return false
    if (now > last + 1) since = now
    last = now
    return now - since >= ticks
  }
}
