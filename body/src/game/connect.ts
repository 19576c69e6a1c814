/** Opens the connection. */
import minecraftData from 'minecraft-data'
import protocol from 'minecraft-protocol'
import mineflayer, { type Bot } from 'mineflayer'
import type { Settings } from '../settings.ts'
import { dropped, Ending, kicked, unreachable } from './endings.ts'
import { skipChatChecksum } from './fixes/chat-checksum.ts'
import { answerResourcePacks } from './fixes/resource-pack.ts'
import { type Packet, wireOf } from './packets.ts'
import { readText } from './text.ts'

const OLDEST = '1.12.2'
/** The ping is sent in the likeliest version, since each version's data stays in memory once it is loaded. */
const USUAL = '1.21.11'
const PING_TIMEOUT_MS = 5000

/** Blocks, physics, windows, digging and chat are ours: mineflayer's either guess outcomes or keep their own time. */
const PLUGINS = ['game', 'entities', 'health', 'time', 'rain', 'settings', 'experience', 'spawn_point', 'kick']

function supported(version: string): boolean {
  const protocolOf = (name: string): number => minecraftData.versionsByMinecraftVersion.pc[name]?.version ?? Number.NaN
  const inRange =
    protocolOf(version) >= protocolOf(OLDEST) && protocolOf(version) <= protocolOf(mineflayer.latestSupportedVersion)
  return inRange && minecraftData(version)?.type === 'pc'
}

function unsupported(found: string): Ending {
  const range = `${OLDEST} to ${mineflayer.latestSupportedVersion}`
  return new Ending(
    'unsupported-version',
    `Minecraft ${found} is not supported; ${range} are. Use a world of such a version.`,
  )
}

async function askVersion({ host, port }: Settings): Promise<string> {
  let status: Packet
  try {
    status = await protocol.ping({ host, port, version: USUAL, closeTimeout: PING_TIMEOUT_MS, noPongTimeout: 200 })
  } catch (error) {
    throw unreachable(error as Error, `${host}:${port}`)
  }
  const candidates: Packet[] =
    (minecraftData as Packet).postNettyVersionsByProtocolVersion.pc[status.version?.protocol] ?? []
  const version = candidates
    .map((known) => known.minecraftVersion)
    .find((name) => /^[\d.]+$/.test(name) && supported(name))
  if (!version) throw unsupported(JSON.stringify(String(status.version?.name).slice(0, 40)))
  return version
}

/** Resolves once the bot's plugins are in place, which is before the first packet of play. */
export async function connect(settings: Settings, onEnd: (ending: Ending) => void): Promise<Bot> {
  const { host, port, username, viewDistance } = settings
  const version = settings.version === 'auto' ? await askVersion(settings) : settings.version
  if (!supported(version)) throw unsupported(version)
  let begin = (): void => {}
  const bot = mineflayer.createBot({
    host,
    port,
    username,
    version,
    viewDistance,
    auth: 'offline',
    logErrors: false,
    loadInternalPlugins: false,
    plugins: { ...Object.fromEntries(PLUGINS.map((name) => [name, true])), golem: () => begin() },
    clientSettings: { viewDistance },
  } as Packet)
  skipChatChecksum(wireOf(bot))
  answerResourcePacks(wireOf(bot))
  bot.on('kicked', (reason) => onEnd(kicked(readText(bot, reason))))
  bot.on('end', (cause) => onEnd(dropped(`(${cause})`)))
  bot.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code && !bot.entity) onEnd(unreachable(error, `${host}:${port}`))
    else console.error('connection:', error)
  })
  await new Promise<void>((resolve) => {
    begin = resolve
  })
  return bot
}
