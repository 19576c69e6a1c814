/**
 * minecraft-protocol passes over a packet that is cut short, but any other that it cannot read destroys its parser, and
 * one that it cannot write its serializer. With compression, a listener that throws stalls the parser too. The
 * connection then stays open, deaf or mute. Here only the packet is lost.
 */
import type { Packet } from '../packets.ts'

export function skipBadPackets(client: Packet): void {
  const guard = (stream: Packet, describe: (packet: Packet) => string): void => {
    const transform = stream._transform.bind(stream)
    stream._transform = (packet: Packet, encoding: string, done: () => void) =>
      transform(packet, encoding, (error?: Error) => {
        if (error) console.error(`connection: ${client.state} ${describe(packet)}: ${error.message.slice(0, 200)}`)
        done()
      })
  }
  const emit = client.emit.bind(client)
  client.emit = (name: string, ...args: unknown[]) => {
    try {
      return emit(name, ...args)
    } catch (error) {
      console.error(`connection: ${name} could not be handled:`, error)
      return true
    }
  }
  // Each state has streams of its own.
  client.on('state', () => {
    guard(client.deserializer, (bytes) => `packet 0x${bytes.toString('hex', 0, 1)} could not be read`)
    guard(client.serializer, ({ name }) => `packet ${name} could not be written`)
  })
}
