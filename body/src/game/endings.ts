/** Why a connection failed or ended, in words that say what to do. */
import type { RichText } from './text.ts'

export class Ending extends Error {
  readonly reason: string
  /** Whether joining again can help. */
  readonly retry: boolean

  constructor(reason: string, error: string, retry = false) {
    super(error)
    this.reason = reason
    this.retry = retry
  }
}

const KICKS: [pattern: RegExp, reason: string, advice: string][] = [
  [
    /unverified_username|not_authenticated|failed to verify username|not authenticated|authservers_down/i,
    'online-mode',
    'The server admits only Microsoft accounts. Set online-mode=false in its server.properties, or use a world opened to LAN.',
  ],
  [
    /not_whitelisted|white-?list/i,
    'not-whitelisted',
    'The character is not on the whitelist. Ask the operator to add it.',
  ],
  [/banned/i, 'banned', 'The character is banned there. Ask the operator to pardon it.'],
  [
    /duplicate_login|name_taken|another location|already (logged|connected|taken)/i,
    'duplicate-login',
    'Someone else is playing under this name. Give this character another with MC_USER.',
  ],
  [/outdated|incompatible/i, 'wrong-version', 'The server speaks another game version. Set MC_VERSION=auto.'],
  [/server_full|server is full/i, 'server-full', 'The server is full. Call boot again later.'],
]

export function kicked({ text, key }: RichText): Ending {
  const said = `The server said: "${text.slice(0, 200)}"`
  const known = KICKS.find(([pattern]) => pattern.test(`${key} ${text}`))
  if (known) return new Ending(known[1], `${known[2]} ${said}`)
  if (/server_shutdown|server closed|timeout|timed out/i.test(`${key} ${text}`)) return dropped(said)
  return new Ending('kicked', `The character was kicked. ${said}. Call boot to join again.`)
}

export const dropped = (cause: string): Ending =>
  new Ending('disconnected', `The connection to the server ended. ${cause}`, true)

export function unreachable(error: NodeJS.ErrnoException, address: string): Ending {
  if (error.code === 'ECONNREFUSED') {
    return new Ending(
      'refused',
      `Nothing is listening at ${address}. Open a world to LAN and give boot its port.`,
      true,
    )
  }
  if (error.code === 'ENOTFOUND' || error.code === 'EAI_AGAIN') {
    return new Ending('unknown-host', `The host in ${address} was not found. Check MC_HOST.`)
  }
  return new Ending(
    'no-answer',
    `${address} did not answer as a Minecraft server (${error.message}). Check the port.`,
    true,
  )
}
