/**
 * The JavaScript that runs inside QuickJS before the draft. It gives the draft `golem`, `console` and `args`, and
 * evaluates to a function that runs it. Nothing rests on it for safety: Python checks every request.
 */
export const PRELUDE = `(ask, setup) => {
  const { tools, args } = JSON.parse(setup)
  const { parse, stringify } = JSON
  const request = (what) => parse(ask(stringify(what), new Error().stack))

  class ToolError extends Error {
    constructor(tool, reply) {
      super(reply.error)
      Object.assign(this, { name: 'ToolError', tool, reason: reply.reason, reply })
    }
  }
  const attempt = (tool, args) => request({ tool, args: args ?? {} })
  const insist = (tool, reply) => {
    if (!reply.ok) throw new ToolError(tool, reply)
    return reply
  }
  const call = (tool, args) => insist(tool, attempt(tool, args))
  // Any other name is asked for too, so that the answer says what is wrong with it.
  const methods = (via, more) =>
    new Proxy(
      { ...Object.fromEntries(tools.map((tool) => [tool, (args) => via(tool, args)])), call: via, ...more },
      { get: (known, name) => (name in known || typeof name !== 'string' || name === 'then' ? known[name] : (args) => via(name, args)) },
    )

  const words = (value) => (typeof value === 'object' && !(value instanceof Error) ? stringify(value) : String(value))
  const log = (...values) => void request({ log: values.map(words).join(' ').slice(0, 1000) })
  const pause = (seconds) => void insist('pause', request({ pause: seconds ?? null }))
  const golem = methods(call, { try: methods(attempt), log, pause })
  Object.assign(globalThis, { golem, args, ToolError, console: { log, info: log, warn: log, error: log } })

  return async (loading) => {
    const { default: main } = await loading
    if (main !== undefined && typeof main !== 'function') throw new TypeError('The default export must be a function.')
    return stringify(await main?.(args)) ?? 'null'
  }
}`
