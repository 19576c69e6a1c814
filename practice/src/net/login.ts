/** Takes a connection from its handshake to the play phase, in offline mode. */
import { createHash } from 'node:crypto'
import { data, syncedRegistries, VERSION } from '../data/registry.ts'
import { tr } from '../data/text.ts'
import { encode, encodeValue } from './codec.ts'
import type { Connection } from './connection.ts'

export const MAX_PLAYERS = 20

export interface Profile {
  name: string
  uuid: string
  viewDistance: number
}

export interface Lobby {
  online(): readonly { name: string; uuid: string }[]
  admit(connection: Connection, profile: Profile): void
}

function offlineUuid(name: string): string {
  const bytes = createHash('md5').update(`OfflinePlayer:${name}`).digest()
  bytes[6] = (bytes[6] & 0x0f) | 0x30
  bytes[8] = (bytes[8] & 0x3f) | 0x80
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

let configuration: Buffer[] | undefined

function configurationPackets(): Buffer[] {
  configuration ??= [
    encode(
      'custom_payload',
      { channel: 'minecraft:brand', data: encodeValue('string', 'golem-practice') },
      'configuration',
    ),
    encode('feature_flags', { features: ['minecraft:vanilla'] }, 'configuration'),
    ...Object.values(syncedRegistries).map((registry) => encode('registry_data', registry, 'configuration')),
    encode('finish_configuration', {}, 'configuration'),
  ]
  return configuration
}

function status(lobby: Lobby): string {
  const sample = lobby.online().map(({ name, uuid }) => ({ name, id: uuid }))
  return JSON.stringify({
    version: { name: VERSION, protocol: data.version.version },
    players: { max: MAX_PLAYERS, online: sample.length, sample },
    description: 'Golem practice world',
  })
}

interface Greeting {
  protocolVersion: number
  nextState: number
  username: string
  viewDistance: number
}

export function greet(connection: Connection, lobby: Lobby): void {
  const profile: Profile = { name: '', uuid: '', viewDistance: 2 }
  const steps: Record<string, (packet: Greeting) => void> = {
    set_protocol({ protocolVersion, nextState }) {
      connection.phase = nextState === 1 ? 'status' : 'login'
      if (nextState !== 1 && protocolVersion !== data.version.version)
        connection.kick(tr('multiplayer.disconnect.incompatible', VERSION))
    },
    ping_start: () => connection.send('server_info', { response: status(lobby) }),
    ping(packet) {
      connection.send('ping', packet)
      connection.close()
    },
    login_start({ username }) {
      if (!/^[!-~]{1,16}$/.test(username)) return connection.refuse('Invalid characters in username')
      if (lobby.online().filter(({ name }) => name !== username).length >= MAX_PLAYERS)
        return connection.kick(tr('multiplayer.disconnect.server_full'))
      profile.name = username
      profile.uuid = offlineUuid(username)
      connection.send('success', { uuid: profile.uuid, username, properties: [] })
    },
    login_acknowledged() {
      if (!profile.name) return connection.close()
      connection.phase = 'configuration'
      for (const packet of configurationPackets()) connection.sendEncoded(packet)
    },
    settings({ viewDistance }) {
      profile.viewDistance = viewDistance
    },
    finish_configuration() {
      connection.enterPlay()
      lobby.admit(connection, profile)
    },
  }
  connection.onPacket = (name, params) => steps[name]?.(params as Greeting)
}
