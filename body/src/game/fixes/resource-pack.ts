/**
 * A server waits for the answer to its resource pack. mineflayer answers only during configuration, and with an id of
 * all zeros. The body draws nothing, so it accepts each pack without fetching it.
 */
import type { Packet, Wire } from '../packets.ts'

const ACCEPTED = 3
const LOADED = 0

export function answerResourcePacks(wire: Pick<Wire, 'on' | 'write'>): void {
  const answer = ({ uuid, hash }: Packet): void => {
    for (const result of [ACCEPTED, LOADED]) wire.write('resource_pack_receive', { uuid, hash, result })
  }
  for (const name of ['add_resource_pack', 'resource_pack_send']) wire.on(name, answer)
}
