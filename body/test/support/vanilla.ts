/** Data from real servers. It cannot be redistributed, so it is read from the folder that GOLEM_VANILLA_DATA names. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'node:zlib'
import nbt from 'prismarine-nbt'
import { Column, type PackedSection } from '../../src/game/column.ts'
import type { Packet } from '../../src/game/packets.ts'
import type { Blocks } from '../../src/rules/blocks.ts'
import type { World } from './world.ts'

const FOLDER = process.env.GOLEM_VANILLA_DATA ?? ''

/** Options for a test that reads it. */
export const NEEDS_VANILLA = { skip: FOLDER === '' && 'GOLEM_VANILLA_DATA does not name the data from real servers' }

/** Six neighbouring chunk packets of a 1.20 server, in a row from north to south. */
export function capturedPackets(): Packet[] {
  const folder = join(FOLDER, 'captures-1.20')
  return readdirSync(folder)
    .filter((name) => name.endsWith('.meta'))
    .map((name) => ({
      ...JSON.parse(readFileSync(join(folder, name), 'utf8')),
      chunkData: readFileSync(join(folder, name.replace('.meta', '.dump'))),
    }))
}

/** The saved world has this many finished chunks along x and z, from 0. */
export const VANILLA_CHUNKS = 12

/** The sections of one chunk of the saved world, from the lowest. */
export function vanillaSections(blocks: Blocks, sx: number, sz: number): (PackedSection | undefined)[] {
  const region = readFileSync(join(FOLDER, 'world-1.19.4/region/r.0.0.mca'))
  const start = (region.readUInt32BE(4 * (sz * 32 + sx)) >>> 8) * 4096
  const bytes = unzipSync(region.subarray(start + 5, start + 4 + region.readUInt32BE(start)))
  const { sections } = nbt.simplify(nbt.parseUncompressed(bytes))
  return Array.from({ length: 24 }, (_, index) => {
    const stored = sections.find(({ Y }: Packet) => Y === index - 4)?.block_states
    return stored && readSection(blocks, stored)
  })
}

const parsed = new WeakMap<Blocks, Map<string, number>>()

function readSection(blocks: Blocks, stored: Packet): PackedSection {
  const states = parsed.get(blocks) ?? new Map<string, number>()
  parsed.set(blocks, states)
  const palette: number[] = stored.palette.map(({ Name, Properties = {} }: Packet) => {
    const text = `${Name}[${Object.entries(Properties).map((pair) => pair.join('='))}]`
    if (!states.has(text)) states.set(text, blocks.perceived(blocks.parse(text)))
    return states.get(text)
  })
  const bits = Math.max(4, Math.ceil(Math.log2(palette.length)))
  const perLong = Math.floor(64 / bits)
  const get = (cell: number): number => {
    const [high, low] = stored.data[Math.floor(cell / perLong)]
    const bit = (cell % perLong) * bits
    const shifted = bit >= 32 ? high >>> (bit - 32) : (low >>> bit) | (bit > 0 ? high << (32 - bit) : 0)
    return palette[shifted & ((1 << bits) - 1)]
  }
  return { palette, get }
}

/** Adds the saved world's chunks within some chunks of a point, lit by the body's engine. */
export function loadVanilla(world: World, x: number, z: number, radius: number): void {
  const near = (at: number): number[] =>
    Array.from({ length: VANILLA_CHUNKS }, (_, s) => s).filter((s) => Math.abs(s - (at >> 4)) <= radius)
  for (const sx of near(x)) {
    for (const sz of near(z)) {
      if (!world.terrain.column(sx, sz)) world.add(new Column(sx, sz, vanillaSections(world.blocks, sx, sz)))
    }
  }
}
