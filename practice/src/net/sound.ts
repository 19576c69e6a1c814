import type { Vec3 } from 'vec3'
import { soundId } from '../data/registry.ts'
import { encode } from './codec.ts'

export interface Sound {
  name: string
  category: string
  volume?: number
  pitch?: number
  /** The player who caused the sound, and whose own client has already played it. */
  except?: object
}

/** The game's own sounds go by number. `playsound` spells the name out. */
export function soundPacket(pos: Vec3, { name, category, volume = 1, pitch = 1 }: Sound, spelt = false): Buffer {
  const [x, y, z] = pos.toArray().map((value) => Math.trunc(value * 8))
  const id = spelt ? undefined : soundId(name)
  const sound = id === undefined ? { data: { soundName: `minecraft:${name}` } } : { soundId: id }
  const packet = encode('sound_effect', { sound, soundCategory: category, x, y, z, volume, pitch, seed: 0n })
  // minecraft-protocol leaves room for the zero that announces a spelt name, but does not write it.
  if (id === undefined) packet[1] = 0
  return packet
}
