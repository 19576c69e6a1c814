/** What tools answer. */

export type Fields = Record<string, unknown>
export type Reply = Fields & { ok: boolean }

/** A failure that the pilot should read: a stable code, a sentence that says what to do next, and any facts. */
export class Refusal extends Error {
  readonly reason: string
  readonly fields: Fields

  constructor(reason: string, error: string, fields: Fields = {}) {
    super(error)
    this.reason = reason
    this.fields = fields
  }
}

/** Why a behaviour was ended from outside. It passes through every step, however that step treats refusals. */
export class Halt extends Error {
  readonly reason: string

  constructor(reason: string, error: string) {
    super(error)
    this.reason = reason
  }
}

/** Any other error is a defect: its trace goes to the log, and the pilot gets a sentence. */
export function failure(error: unknown): Reply {
  if (error instanceof Refusal) return { ok: false, reason: error.reason, error: error.message, ...error.fields }
  if (error instanceof Halt) return { ok: false, reason: error.reason, error: error.message }
  console.error(error)
  return {
    ok: false,
    reason: 'internal',
    error: 'The body hit a defect, now in its log. Check `state` and try another way.',
  }
}

/** Runs a step whose refusal is an expected outcome, and returns that refusal. */
export async function refusalOf(step: Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await step
    return undefined
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}

/** Ends batch work that fell short: a partial success when some was done, and a failure when none was. */
export function shortfall(why: Refusal, someDone: boolean): Fields {
  if (!someDone) throw why
  return { partial: true, reason: why.reason, hint: why.message, ...why.fields }
}
