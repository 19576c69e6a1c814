/** Turns chunk packets into columns with their light. */
import loadChunk from 'prismarine-chunk'
import { label } from '../rules/geometry.ts'
import { atLeast, type Registry } from '../rules/registry.ts'
import { BRIGHT, Column, DARK, type PackedSection } from './column.ts'
import { type Layers, type PacketLight, readPacketLight, readSectionLight } from './fixes/light-byte-order.ts'
import type { LightEngine } from './light.ts'
import type { Packet } from './packets.ts'
import type { Terrain } from './terrain.ts'

export class ChunkReader {
  private readonly registry: Registry
  private readonly terrain: Terrain
  private readonly engine: LightEngine
  private readonly Parsed: new (options: {
    minY: number
    worldHeight: number
  }) => Packet
  /** From 1.14 to 1.17 a column's light comes just ahead of it. */
  private readonly early = new Map<string, PacketLight>()

  constructor(registry: Registry, terrain: Terrain, engine: LightEngine) {
    this.registry = registry
    this.terrain = terrain
    this.engine = engine
    this.Parsed = (loadChunk as Packet)(registry)
  }

  chunk(packet: Packet): void {
    const { terrain } = this
    const parsed = new this.Parsed({ minY: terrain.bottom * 16, worldHeight: terrain.height * 16 })
    // 1.9 to 1.12 write the global palette with 13 bits, whatever the highest block id is.
    if (!atLeast(this.registry, '1.13')) parsed.maxBitsPerBlock = 13
    parsed.load(packet.chunkData, packet.bitMap, terrain.hasSky, packet.groundUp)
    if (packet.biomes) parsed.loadBiomes(packet.biomes)
    const sections: Packet[] = Array.from({ length: terrain.height }, (_, i) => parsed.sections[i])
    const packed = sections.map((section) => (section ? this.packed(section) : undefined))
    this.engine.settle()
    if (packet.groundUp === false) {
      this.patch(packet.x, packet.z, packed)
      return
    }
    const column = new Column(packet.x, packet.z, packed)
    parsed.sections = []
    column.biomeAt = (x, y, z) => parsed.getBiome({ x: x & 15, y, z: z & 15 })
    for (const entity of packet.blockEntities ?? []) {
      const { x, y, z } = entity?.value ?? {}
      if (x) column.data.set(label({ x: x.value, y: y.value, z: z.value }), entity)
      else
        column.data.set(
          label({ x: packet.x * 16 + entity.x, y: entity.y, z: packet.z * 16 + entity.z }),
          entity.nbtData,
        )
    }
    terrain.add(column)
    this.firstLight(column, this.lightOf(packet, sections))
    terrain.emit('column', packet.x, packet.z)
  }

  light(packet: Packet): void {
    const light = readPacketLight(packet, this.terrain.height)
    const column = this.terrain.column(packet.chunkX, packet.chunkZ)
    if (!column) {
      if (this.early.size >= 256) this.early.clear()
      this.early.set(`${packet.chunkX},${packet.chunkZ}`, light)
      return
    }
    this.engine.settle()
    for (let i = 0; i < this.terrain.height; i++) {
      column.sky[i] = light.sky[i + 1] ?? column.sky[i]
      column.block[i] = light.block[i + 1] ?? column.block[i]
    }
    this.terrain.emit('column', column.sx, column.sz)
  }

  private packed({ data, palette }: Packet): PackedSection {
    const { blocks } = this.terrain
    const known: number[] | undefined = (data.value === undefined ? palette : [data.value])?.map((state: number) =>
      blocks.perceived(state),
    )
    const indices = atLeast(this.registry, '1.18') ? data.data : data
    return {
      palette: known,
      get: known ? (i) => known[indices.get(i)] ?? blocks.unknown : (i) => blocks.perceived(indices.get(i)),
    }
  }

  /** Old servers send many changes at once as a partial column. */
  private patch(sx: number, sz: number, sections: (PackedSection | undefined)[]): void {
    sections.forEach((section, index) => {
      const y0 = (this.terrain.bottom + index) * 16
      for (let i = 0; section && i < 4096; i++) {
        this.terrain.set(sx * 16 + (i & 15), y0 + (i >> 8), sz * 16 + ((i >> 4) & 15), section.get(i))
      }
    })
  }

  private lightOf(packet: Packet, sections: Packet[]): PacketLight {
    if (packet.skyLightMask !== undefined) return readPacketLight(packet, sections.length)
    const key = `${packet.x},${packet.z}`
    const early = this.early.get(key)
    this.early.delete(key)
    const within = (field: string): Layers => [
      undefined,
      ...sections.map((section) => (section?.[field] ? readSectionLight(section[field]) : undefined)),
    ]
    return early ?? { sky: within('skyLight'), block: within('blockLight') }
  }

  private firstLight(column: Column, { sky, block }: PacketLight): void {
    const lit = (layers: Layers): boolean => layers.some((layer) => layer !== undefined && layer !== DARK)
    if (!lit(this.terrain.hasSky ? sky : block)) {
      this.engine.lightColumn(column)
      return
    }
    // A section sent without sky light has that of the lowest cells above it, and above everything is open sky.
    let above = this.terrain.hasSky ? (sky[this.terrain.height + 1] ?? BRIGHT) : DARK
    for (let i = this.terrain.height - 1; i >= 0; i--) {
      const floor = above
      above = sky[i + 1] ?? (floor === BRIGHT || floor === DARK ? floor : floor.map((_, byte) => floor[byte & 127]))
      column.sky[i] = above
      column.block[i] = block[i + 1] ?? DARK
    }
  }
}
