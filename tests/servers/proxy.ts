/**
 * A demanding proxy in front of a practice world, whose port is its argument. It prints its own port, and then a line of
 * JSON for each thing that the client has done. Each line of stdin is an order: `switch`, `nether`, `credits` or
 * `transfer PORT`.
 */
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { createInterface } from 'node:readline'
import protocol from 'minecraft-protocol'

// biome-ignore lint/suspicious/noExplicitAny: minecraft-protocol has no types for packets
type Loose = any

const [HOST, VERSION, PROTOCOL] = ['127.0.0.1', '1.21.11', 774]
const PACK = { uuid: '12345678-1234-4234-8234-123456789abc', url: 'https://pack.invalid', hash: '', forced: true }
const COOKIE = 'proxy:ticket'
const LOADED = 0
const ANSWERS = ['cookie_response', 'resource_pack_receive', 'accept_code_of_conduct', 'configuration_acknowledged']

const report = (line: object): void => console.log(JSON.stringify(line))
const next = async (peer: Loose, name: string): Promise<Loose> => (await once(peer, name))[0]

class Visit {
  private readonly client: Loose
  private world: Loose
  private login: Loose
  private spawn: Loose
  private acceptances = 0
  private dimensions: string[] = []

  constructor(client: Loose) {
    this.client = client
    client.on('accept_code_of_conduct', () => this.acceptances++)
    client.on('packet', (_: Loose, { name, state }: Loose, raw: Buffer) => {
      if (this.world?.state === state && !ANSWERS.includes(name)) this.world.writeRaw(raw)
      if (name !== 'finish_configuration') return
      client.state = 'play'
      this.world.state = 'play'
    })
    client.on('end', () => this.world?.end())
  }

  async admit(intent: number): Promise<void> {
    const { client } = this
    client.state = 'login'
    this.login = await next(client, 'login_start')
    client.write('cookie_request', { cookie: COOKIE })
    const { value } = await next(client, 'cookie_response')
    client.write('success', { uuid: this.login.playerUUID, username: this.login.username, properties: [] })
    client.once('login_acknowledged', async () => {
      client.state = 'configuration'
      client.write('store_cookie', { key: COOKIE, value: Buffer.from('SECRET ticket') })
      client.write('add_resource_pack', PACK)
      await new Promise((loaded) =>
        client.on(
          'resource_pack_receive',
          ({ uuid, result }: Loose) => uuid === PACK.uuid && result === LOADED && loaded(0),
        ),
      )
      report({ intent, cookie: value?.toString() ?? null })
      this.enterWorld()
    })
  }

  private enterWorld(): void {
    const world: Loose = new protocol.Client(false, VERSION)
    const serverPort = Number(process.argv[2])
    world.on('connect', () => {
      world.write('set_protocol', { protocolVersion: PROTOCOL, serverHost: HOST, serverPort, nextState: 2 })
      world.state = 'login'
      world.write('login_start', this.login)
    })
    world.on('compress', ({ threshold }: Loose) => world.setCompressionThreshold(threshold))
    world.on('success', () => {
      world.write('login_acknowledged', {})
      world.state = 'configuration'
      this.world = world
    })
    world.on('packet', (packet: Loose, { name, state }: Loose, raw: Buffer) => {
      if (name === 'login') this.spawn = packet.worldState
      if (name === 'registry_data' && packet.id === 'minecraft:dimension_type')
        this.dimensions = packet.entries.map(({ key }: Loose) => key)
      if (state !== 'login' && world === this.world) this.client.writeRaw(raw)
    })
    world.connect(serverPort, HOST)
  }

  private async leaveWorld(): Promise<void> {
    const { world } = this
    this.world = undefined
    world.end()
    await next(world, 'end')
  }

  /** To a server with a code of conduct. The wait would show any move that is sent during configuration. */
  async switch(): Promise<void> {
    const { client } = this
    await this.leaveWorld()
    const heard = new Set<string>()
    client.write('start_configuration', {})
    client.once('configuration_acknowledged', () => {
      client.state = 'configuration'
      client.on('packet', (_: Loose, { name }: Loose) => heard.add(name))
      client.write('code_of_conduct', { contents: 'Be kind.' })
    })
    await next(client, 'accept_code_of_conduct')
    await new Promise((waited) => setTimeout(waited, 300))
    report({ heard: [...heard].sort(), acceptances: this.acceptances })
    this.enterWorld()
  }

  /** To one chunk of a dimension that is 256 high: stone up to y 63, and air above. */
  async nether(): Promise<void> {
    const { client } = this
    await this.leaveWorld()
    const name = 'minecraft:the_nether'
    const worldState = { ...this.spawn, name, dimension: this.dimensions.indexOf(name) }
    const section = (_: unknown, y: number) => Buffer.from(y < 4 ? [16, 0, 0, 1, 0, 0] : [0, 0, 0, 0, 0, 0])
    const chunkData = Buffer.concat(Array.from({ length: 16 }, section))
    const masks = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [] }
    const lists = { heightmaps: [], blockEntities: [], skyLight: [], blockLight: [] }
    client.write('respawn', { worldState, copyMetadata: 3 })
    client.write('position', {
      teleportId: 99,
      x: 8.5,
      y: 66,
      z: 8.5,
      dx: 0,
      dy: 0,
      dz: 0,
      yaw: 0,
      pitch: 0,
      flags: {},
    })
    client.write('map_chunk', { x: 0, z: 0, chunkData, ...masks, ...lists })
    client.write('update_health', { health: 20, food: 20, foodSaturation: 5 })
    let move: Loose
    do move = await next(client, 'position')
    while (!move.flags.onGround || Math.abs(move.y - 65) > 1)
    report({ landed: move.y })
  }

  async credits(): Promise<void> {
    this.client.write('game_state_change', { reason: 'win_game', gameMode: 0 })
    report(await next(this.client, 'client_command'))
  }

  transfer(port: string): void {
    this.client.write('transfer', { host: HOST, port: Number(port) })
  }
}

let visit: Loose
const server = createServer((socket) => {
  const client: Loose = new protocol.Client(true, VERSION).on('error', () => {})
  client.setSocket(socket)
  client.once('set_protocol', ({ nextState, protocolVersion }: Loose) => {
    if (nextState === 1) {
      client.state = 'status'
      const version = { name: 'Proxy 1.7.2-26.3', protocol: protocolVersion }
      client.write('server_info', { response: JSON.stringify({ version }) })
    } else {
      visit = new Visit(client)
      void visit.admit(nextState)
    }
  })
})
await once(server.listen(0, HOST), 'listening')
report({ port: (server.address() as AddressInfo).port })
for await (const line of createInterface({ input: process.stdin })) {
  const [order, argument] = line.split(' ')
  await visit[order](argument)
}
process.exit()
