/** What a behaviour holds while it has the body: the clock, cut off by its loan, and a place for its progress. */
import type { Fields } from '../reply.ts'
import type { Clock } from './clock.ts'

/** Outlives an interruption. A behaviour is resumed by being run again with the same record. */
export class Progress {
  /** What it is doing now, for the pilot. */
  note = ''
  /** Goes into the reply however the behaviour ends. */
  readonly fields: Fields = {}
  readonly kept = new Map<string, unknown>()
}

export class Task {
  readonly signal: AbortSignal
  readonly progress: Progress
  private readonly clock: Clock
  private readonly eachTick: (() => Promise<void>) | undefined

  constructor(clock: Clock, signal: AbortSignal, progress = new Progress(), eachTick?: () => Promise<void>) {
    this.eachTick = eachTick
    this.clock = clock
    this.signal = signal
    this.progress = progress
  }

  get now(): number {
    return this.clock.now
  }

  /** Every wait throws as soon as the loan ends. */
  async tick(count = 1): Promise<void> {
    for (let i = 0; i < count; i++) {
      await this.clock.tick(this.signal)
      if (this.eachTick) await this.eachTick()
    }
  }

  /** Tests now and at each of the next `limit` ticks, and says whether the condition came true. */
  async until(condition: () => boolean, limit: number): Promise<boolean> {
    this.signal.throwIfAborted()
    for (let waited = 0; !condition(); waited++) {
      if (waited >= limit) return false
      await this.tick()
    }
    return true
  }

  async think<T>(work: Generator<void, T>): Promise<T> {
    this.signal.throwIfAborted()
    return this.clock.think(work, this.signal)
  }

  /** Waits for work that others share, such as a look around, without outstaying the loan. */
  async join<T>(work: Promise<T>): Promise<T> {
    const recalled = Promise.withResolvers<never>()
    const abort = (): void => recalled.reject(this.signal.reason)
    this.signal.throwIfAborted()
    this.signal.addEventListener('abort', abort)
    try {
      return await Promise.race([work, recalled.promise])
    } finally {
      this.signal.removeEventListener('abort', abort)
    }
  }

  /** A value made on the first run and found again on resuming. */
  keep<T>(key: string, make: () => T): T {
    if (!this.progress.kept.has(key)) this.progress.kept.set(key, make())
    return this.progress.kept.get(key) as T
  }

  report(fields: Fields): void {
    Object.assign(this.progress.fields, fields)
  }

  note(text: string): void {
    this.progress.note = text
  }

  /**
   * The same loan, with a progress record of its own. `sooner` can end the part while the loan goes on, and `eachTick`
   * has its say before the part acts in a new tick.
   */
  part(key: string, sooner?: AbortSignal, eachTick = this.eachTick): Task {
    return new Task(
      this.clock,
      sooner ? AbortSignal.any([this.signal, sooner]) : this.signal,
      this.keep(key, () => new Progress()),
      eachTick,
    )
  }
}
