/** Reads the region files of a saved world. prismarine-provider-anvil opens them for writing, and only asynchronously. */
import { closeSync, existsSync, openSync, readdirSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'node:zlib'
import nbt from 'prismarine-nbt'
import { Vec3 } from 'vec3'
import { AIR, fluidOf, hasCollision, isLeaves, isLog, isSturdy, type State, stateOf } from '../data/blocks.ts'
import { bare, data, lookUp } from '../data/registry.ts'
import { log, messageOf } from '../log.ts'
import { Chunk, MIN_Y, SECTION_CELLS, SECTIONS } from '../world/chunk.ts'
import type { Terrain } from './terrain.ts'

const SECTOR = 4096
const UNCOMPRESSED = 3
const RENAMED: Record<string, string> = { grass: 'short_grass', chain: 'iron_chain' }
/** The `Status` tag of a finished chunk as bytes, so that unfinished ones need not be parsed. */
const FINISHED = ['full', 'minecraft:full'].map((status) =>
  Buffer.from(`\x08\0\x06Status\0${String.fromCharCode(status.length)}${status}`),
)

interface StoredSection {
  Y: number
  block_states?: {
    palette: { Name: string; Properties?: Record<string, string> }[]
    /** Longs, as their high and low halves. */
    data?: [number, number][]
  }
}

function readSection({ palette, data: longs }: NonNullable<StoredSection['block_states']>): Uint16Array | undefined {
  const states = palette.map(({ Name, Properties }): State => {
    const name = lookUp(RENAMED, bare(Name)) ?? bare(Name)
    return lookUp(data.blocksByName, name) ? stateOf(name, Properties) : stateOf('stone')
  })
  if (!longs) return states[0] === AIR ? undefined : new Uint16Array(SECTION_CELLS).fill(states[0])
  const bits = Math.max(4, Math.ceil(Math.log2(states.length)))
  const section = new Uint16Array(SECTION_CELLS)
  let i = 0
  for (const { 0: high, 1: low } of longs)
    for (let bit = 0; bit + bits <= 64 && i < SECTION_CELLS; bit += bits) {
      const shifted = bit >= 32 ? high >>> (bit - 32) : (low >>> bit) | (bit > 0 ? high << (32 - bit) : 0)
      section[i++] = states[shifted & ((1 << bits) - 1)]
    }
  return section
}

export class AnvilTerrain implements Terrain {
  readonly kind = 'loaded'
  private readonly folder: string

  constructor(world: string) {
    this.folder = join(world, 'region')
    if (!existsSync(this.folder)) throw new Error(`${world} is not a world folder: it has no "region" folder.`)
  }

  generate(cx: number, cz: number): Chunk | undefined {
    try {
      const bytes = this.finishedChunk(cx, cz)
      if (!bytes) return undefined
      const { sections } = nbt.simplify(nbt.parseUncompressed(bytes)) as { sections: StoredSection[] }
      const chunk = new Chunk()
      for (const { Y, block_states } of sections) {
        const place = Y - MIN_Y / 16
        if (block_states && place >= 0 && place < SECTIONS) chunk.sections[place] = readSection(block_states)
      }
      return chunk
    } catch (error) {
      log(`Chunk ${cx}, ${cz} cannot be read and is left out: ${messageOf(error)}`)
      return undefined
    }
  }

  /** Dry, open ground near the middle of the finished chunks, in a chunk with trees if there is one. */
  findSpawn(): Vec3 {
    const places = this.finishedPlaces()
    const middle = places.reduce((sum, place) => sum.plus(place), new Vec3(0, 0, 0)).scale(1 / places.length)
    let treeless: Vec3 | undefined
    for (const { x: cx, z: cz } of places.sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle))) {
      const chunk = this.generate(cx, cz)
      const open = chunk && openGround(chunk)?.offset(cx * 16, MIN_Y, cz * 16)
      if (open && chunk.sections.some((section) => section?.some(isLeaves))) return open
      treeless ??= open
    }
    if (treeless) return treeless
    throw new Error(`${this.folder} has no finished chunk with dry ground, in the format of Minecraft 1.18 or later.`)
  }

  /** The finished chunks of the region nearest the origin that has any. */
  private finishedPlaces(): Vec3[] {
    const regions = readdirSync(this.folder).flatMap((file) => {
      const [, x, z] = /^r\.(-?\d+)\.(-?\d+)\.mca$/.exec(file) ?? []
      return x ? new Vec3(Number(x), 0, Number(z)) : []
    })
    for (const region of regions.sort((a, b) => a.norm() - b.norm())) {
      const all = Array.from({ length: 1024 }, (_, i) => region.scaled(32).offset(i & 31, 0, i >> 5))
      const finished = all.filter(({ x, z }) => {
        try {
          return this.finishedChunk(x, z)
        } catch {
          return false
        }
      })
      if (finished.length > 0) return finished
    }
    return []
  }

  private finishedChunk(cx: number, cz: number): Buffer | undefined {
    const path = join(this.folder, `r.${cx >> 5}.${cz >> 5}.mca`)
    if (!existsSync(path)) return undefined
    const file = openSync(path, 'r')
    try {
      const read = (position: number, length: number) => {
        const bytes = Buffer.alloc(length)
        readSync(file, bytes, 0, length, position)
        return bytes
      }
      const entry = read(4 * ((cz & 31) * 32 + (cx & 31)), 4).readUInt32BE()
      if (entry === 0) return undefined
      const stored = read((entry >>> 8) * SECTOR, (entry & 255) * SECTOR)
      const body = stored.subarray(5, 4 + stored.readUInt32BE())
      const bytes = stored[4] === UNCOMPRESSED ? body : unzipSync(body)
      return FINISHED.some((status) => bytes.includes(status)) ? bytes : undefined
    } finally {
      closeSync(file)
    }
  }
}

function openGround(chunk: Chunk): Vec3 | undefined {
  for (let i = 0; i < 256; i++) {
    const column = (i + 136) & 255
    const height = chunk.surface(column, (state) => hasCollision(state) || fluidOf(state) !== undefined)
    const top = chunk.get(((height - 1) << 8) | column)
    if (isSturdy(top, 'up') && !fluidOf(top) && !isLog(top)) return new Vec3(column & 15, height, column >> 4)
  }
  return undefined
}
