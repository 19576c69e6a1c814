/** Runs reflexes through the arbiter. */
import { type Arbiter, Preempted } from '../control/arbiter.ts'
import { type Clock, seconds } from '../control/clock.ts'
import { Task } from '../control/task.ts'
import { shutDoors } from '../legs/doors.ts'
import { following } from '../legs/follow.ts'
import { Halt, Refusal } from '../reply.ts'
import type { Actor, Habits, Observer } from '../roles.ts'
import type { Reflex } from './reflex.ts'
import { float, swimUp } from './swim.ts'

/** Highest priority first. */
const ALL: Reflex[] = [swimUp, shutDoors, following, float]
/** A reflex that failed, or that the pilot stopped, leaves the body alone for this long. */
const REST_TICKS = seconds(3)

export class Reflexes {
  private readonly observer: Observer
  private readonly habits: Habits
  private readonly arbiter: Arbiter
  private readonly clock: Clock
  private readonly actorFor: (task: Task) => Actor
  private readonly active = new Map<Reflex, AbortController>()
  private readonly restingUntil = new Map<Reflex, number>()

  constructor(observer: Observer, habits: Habits, arbiter: Arbiter, clock: Clock, actorFor: (task: Task) => Actor) {
    this.observer = observer
    this.habits = habits
    this.arbiter = arbiter
    this.clock = clock
    this.actorFor = actorFor
  }

  tick(): void {
    const floor = this.arbiter.owner?.priority ?? -Infinity
    const ready = (reflex: Reflex): boolean =>
      !this.active.has(reflex) && this.clock.now >= (this.restingUntil.get(reflex) ?? 0)
    if (this.observer.vitals.health <= 0) this.halt()
    else {
      const due = ALL.find(
        (reflex) => reflex.priority > floor && ready(reflex) && reflex.wanted(this.observer, this.habits),
      )
      if (due) void this.run(due)
    }
  }

  /** Stops whatever has taken the body. Idle habits such as floating go on. */
  halt(): void {
    for (const [reflex, stop] of this.active) if (reflex.priority > 0) stop.abort(new Halt('stopped', 'Stopped.'))
  }

  private async run(reflex: Reflex): Promise<void> {
    const { clock } = this
    const stop = new AbortController()
    this.active.set(reflex, stop)
    const borrow = (): Promise<void> =>
      this.arbiter.lend(reflex.name, reflex.priority, stop.signal, (signal) =>
        reflex.run(this.actorFor(new Task(clock, signal))),
      )
    try {
      await (reflex.priority > 0 ? clock.hurry(borrow) : borrow())
    } catch (error) {
      if (error instanceof Preempted) return
      this.restingUntil.set(reflex, clock.now + REST_TICKS)
      if (!(error instanceof Halt || error instanceof Refusal)) console.error(`the ${reflex.name} reflex:`, error)
    } finally {
      this.active.delete(reflex)
    }
  }
}
