/**
 * From 1.21.5 a chat line carries a checksum of the last 20 signed messages seen. minecraft-protocol hashes its ring of
 * them in array order rather than oldest first, so after the 21st the server kicks for our next line. A LAN host's chat
 * is signed, offline guest or not. The protocol lets a client send 0, which the server does not check.
 */
import type { Packet, Wire } from '../packets.ts'

export function skipChatChecksum(wire: Pick<Wire, 'write'>): void {
  const write = wire.write.bind(wire)
  wire.write = (name: string, packet: Packet) =>
    write(name, name.startsWith('chat_') && 'checksum' in packet ? { ...packet, checksum: 0 } : packet)
}
