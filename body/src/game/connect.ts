/** Opens the connection, and watches for its end. */
import mineflayer, { type Bot } from 'mineflayer'
import type { Settings } from '../settings.ts'
import { dropped, type Ending, unreachable } from './endings.ts'
import { skipBadPackets } from './fixes/bad-packets.ts'
import { skipChatChecksum } from './fixes/chat-checksum.ts'
import { resumeSession, type Session, sessionFailure } from './joining/account.ts'
import { endOnSilence, endOnStalledConfiguration } from './joining/deadlines.ts'
import { kicked } from './joining/kicks.ts'
import { answerRequests } from './joining/requests.ts'
import { checkVersion, chooseVersion, ping } from './joining/version.ts'
import { type Packet, wireOf } from './packets.ts'
import { readText } from './text.ts'

/** Blocks, physics, windows, digging and chat are ours: mineflayer's either guess outcomes or keep their own time. */
const PLUGINS = ['game', 'entities', 'health', 'settings', 'experience', 'spawn_point']
/** The socket can close while the server's parting words are still being decrypted and unpacked. */
const PARTING_WORDS_MS = 50

/** Resolves once the bot's plugins are in place, which is before the first packet of play. */
export async function connect(settings: Settings, onEnd: (ending: Ending) => void): Promise<Bot> {
  const { host, port, username, viewDistance } = settings
  const version =
    settings.version === 'auto'
      ? await chooseVersion((protocol) => ping(host, port, protocol))
      : checkVersion(settings.version)
  const session = settings.account ? await resumeSession(settings.account) : undefined
  let begin = (): void => {}
  const bot = mineflayer.createBot({
    host,
    port,
    username,
    version,
    viewDistance,
    auth: session ? signedInAs(session) : 'offline',
    logErrors: false,
    loadInternalPlugins: false,
    plugins: { ...Object.fromEntries(PLUGINS.map((name) => [name, true])), golem: () => begin() },
    clientSettings: { viewDistance },
  } as Packet)
  const wire = wireOf(bot)
  skipBadPackets(wire)
  skipChatChecksum(wire)
  answerRequests(wire, settings.transferCookies, onEnd)
  endOnStalledConfiguration(wire, (dialog) => readText(bot, dialog?.value?.title ?? '').text, onEnd)
  if (settings.clock === 'real') endOnSilence(wire, onEnd)
  watchForEnd(bot, `${host}:${port}`, session !== undefined, onEnd)
  await new Promise<void>((resolve) => {
    begin = resolve
  })
  return bot
}

function signedInAs({ token, profile, profileKeys }: Session): (client: Packet, options: Packet) => void {
  return (client, options) => {
    Object.assign(client, { username: profile.name, session: { selectedProfile: profile }, profileKeys })
    Object.assign(options, { accessToken: token, haveCredentials: true })
    options.connect(client)
  }
}

function watchForEnd(bot: Bot, address: string, loggedIn: boolean, onEnd: (ending: Ending) => void): void {
  const client: Packet = bot._client
  let connected = false
  let vouching = false
  client.on('connect', () => {
    connected = true
  })
  client.on('encryption_begin', () => {
    vouching = loggedIn
  })
  // Ahead of the library's own listener, which throws at some texts.
  for (const name of ['disconnect', 'kick_disconnect'])
    client.prependListener(name, ({ reason }: Packet) => onEnd(kicked(readText(bot, reason), loggedIn)))
  bot.on('end', (cause) => {
    const why = cause === 'socketClosed' ? 'The server gave no reason.' : `The body broke it off (${cause}).`
    setTimeout(onEnd, PARTING_WORDS_MS, dropped(why))
  })
  bot.on('error', (error) => {
    if (!connected) onEnd(unreachable(error, address))
    else if (vouching && !client.cipher && !client.socket.destroyed) onEnd(sessionFailure(error))
    else console.error('connection:', error)
  })
}
