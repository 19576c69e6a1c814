import { once } from 'node:events'
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net'
import { runCommand } from './commands/dispatch.ts'
import { plain, tr } from './data/text.ts'
import { Game } from './game/game.ts'
import type { Difficulty } from './game/rules.ts'
import { Connection } from './net/connection.ts'
import { greet } from './net/login.ts'
import { serveRcon } from './net/rcon.ts'
import { handlePacket } from './player/handlers.ts'
import { Roster } from './player/roster.ts'
import { passNight } from './player/sleep.ts'
import { flatTerrain } from './terrain/flat.ts'

export interface Options {
  port: number
  rconPort: number
  rconPassword: string
  flat?: boolean
  seed?: number
  load?: string
  save?: string
  lockstep?: boolean
  difficulty?: Difficulty
}

/** One running world with its two listeners. */
export class PracticeServer {
  readonly game: Game
  onStopped: () => void = () => {}
  private readonly options: Options
  private readonly roster: Roster
  private readonly listeners: Server[] = []
  private readonly sockets = new Set<Socket>()
  private stopped = false

  constructor(options: Options) {
    this.options = options
    this.game = new Game(flatTerrain(), options.seed ?? 0, options.lockstep ?? false)
    this.roster = new Roster(this.game, handlePacket)
    this.game.difficulty = options.difficulty ?? this.game.difficulty
    this.game.everyTick.push(passNight)
  }

  async start(): Promise<{ port: number; rconPort: number }> {
    const { options } = this
    const port = await this.listen(options.port, (socket) => greet(new Connection(socket), this.roster))
    const rconPort = await this.listen(options.rconPort, (socket) =>
      serveRcon(socket, options.rconPassword, (line) => this.command(line)),
    )
    this.game.clock.start()
    return { port, rconPort }
  }

  /** Runs a command as RCON does. Like vanilla, it joins the lines of the reply with nothing between them. */
  command(line: string): string {
    const { game } = this
    let output = ''
    runCommand(line.trim().replace(/^\//, ''), {
      game,
      operator: true,
      pos: game.spawn,
      host: { save: () => this.save(), stop: () => setImmediate(() => this.stop()) },
      reply(text) {
        output += plain(text)
      },
    })
    game.sync()
    return output
  }

  /** Returns whether all went well. */
  save(): boolean {
    return true
  }

  stop(): void {
    if (this.stopped) return
    this.stopped = true
    this.game.clock.stop()
    for (const { connection } of [...this.game.players]) connection.kick(tr('multiplayer.disconnect.server_shutdown'))
    this.save()
    for (const listener of this.listeners) listener.close()
    for (const socket of this.sockets) socket.destroySoon()
    this.onStopped()
  }

  private async listen(port: number, serve: (socket: Socket) => void): Promise<number> {
    const listener = createServer((socket) => {
      this.sockets.add(socket.on('close', () => this.sockets.delete(socket)))
      serve(socket)
    })
    this.listeners.push(listener)
    try {
      await once(listener.listen(port, '127.0.0.1'), 'listening')
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      throw new Error(
        code === 'EADDRINUSE' ? `Port ${port} is already in use.` : `Port ${port} cannot be opened (${code}).`,
      )
    }
    return (listener.address() as AddressInfo).port
  }
}
