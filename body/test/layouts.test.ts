/** Packets written out byte by byte from other implementations' account of them, so no library checks itself. */
import assert from 'node:assert/strict'
import { test } from 'node:test'
import protocol from 'minecraft-protocol'
import { mendPacketLayouts } from '../src/game/fixes/packet-layouts.ts'
import { dataFor } from '../src/rules/registry.ts'
import { openLink } from './support/link.ts'

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)])
const double = (n) => [...new Uint8Array(new Float64Array([n]).buffer)].reverse()
const EMPTY_COMPOUND = [10, 0]
const text = (string) => [string.length, ...Buffer.from(string)]

const COMPONENTS = {
  '1.21.1': { potion_contents: [1, 5, 0, 0] },
  '1.21.3': { custom_model_data: [7] },
  '1.21.11': {
    bees: [1, 11, ...EMPTY_COMPOUND, 20, 100],
    can_break: [1, 0, 0, 0, 0, 1, 1, 3, ...EMPTY_COMPOUND],
  },
  26.1: {
    instrument: [3],
    jukebox_playable: [3],
    provides_trim_material: [3],
    provides_banner_patterns: [0, ...text('a:b')],
    damage_resistant: [0, ...text('a:b')],
    damage_type: [0],
    'chicken/variant': [0],
    blocks_attacks: [...Array(8).fill(0), 0, ...Array(12).fill(0), 1, 2, 5, 0, 0],
  },
}

/** A reader of one named type, which is null unless it takes exactly the bytes given. */
function readerOf(version, compiled) {
  const { proto } = protocol.createDeserializer({ state: 'play', isServer: false, version, compiled })
  return (type, bytes) => {
    try {
      const { data, metadata } = proto.parsePacketBuffer(type, Buffer.from(bytes))
      return metadata.size === bytes.length ? data : null
    } catch {
      return null
    }
  }
}

/** The parser is compiled once for each spelling of a version, so its protocol number gives an unmended twin. */
function readers(version) {
  const stock = readerOf(dataFor(version).version.version, true)
  mendPacketLayouts(dataFor(version))
  return { stock, mended: readerOf(version, true) }
}

for (const [version, components] of Object.entries(COMPONENTS)) {
  test(`what the game data misreads on ${version} is read whole`, () => {
    const { stock, mended } = readers(version)
    const names = Object.values(dataFor(version).protocol.types.SlotComponentType[1].mappings)
    for (const [name, bytes] of Object.entries(components)) {
      const slot = [1, 1, 1, 0, ...varint(names.indexOf(name)), ...bytes]
      assert.equal(stock('Slot', slot), null, `${name} needs no mending now`)
      assert.equal(mended('Slot', slot)?.components[0].type, name)
    }
    assert.ok(mended('packet_declare_recipes', [255, 255, 255, 255, 7]), 'an unread packet cannot be misread')
    if (version !== '1.21.3') return
    const explosion = [...[1, 2, 3].flatMap(double), 1, ...[0.5, 0.25, 0].flatMap(double), 21, 5]
    assert.notDeepEqual(stock('packet_explosion', explosion)?.playerKnockback, { x: 0.5, y: 0.25, z: 0 })
    assert.deepEqual(mended('packet_explosion', explosion).playerKnockback, { x: 0.5, y: 0.25, z: 0 })
  })
}

for (const [version, counts, length] of [
  ['1.21.4', [0, 1], varint],
  ['1.21.11', [0, 1], () => []],
  ['26.1', [0, 1, 0, 0], () => []],
]) {
  test(`a chunk section of each kind is read on ${version}`, async () => {
    const { wire, terrain, state } = await openLink(version)
    const [dirt, gold] = [state('dirt'), state('gold_block')]
    /** Only the second cell is not 0, and it is in the low bits of the first long. */
    const longs = (bits, second) => {
      const count = Math.ceil(4096 / Math.floor(64 / bits))
      const data = Buffer.alloc(count * 8)
      data.writeBigUInt64BE(BigInt(second) << BigInt(bits))
      return [...length(count), ...data]
    }
    const single = (value) => [0, ...varint(value), ...length(0)]
    const blocks = [[4, 2, 0, ...varint(dirt), ...longs(4, 1)], [15, ...longs(15, gold)], single(dirt)]
    const sections = Array.from({ length: 24 }, (_, i) => [...counts, ...(blocks[i] ?? single(0)), ...single(1)])
    wire.emit('map_chunk', { x: 1, z: 0, chunkData: Buffer.from(sections.flat()) })
    const at = (x, y) => terrain.blocks.name(terrain.get(16 + x, y, 0))
    assert.deepEqual(
      [at(0, -64), at(1, -64), at(0, -48), at(1, -48), at(9, -20), at(9, -16)],
      ['air', 'dirt', 'air', 'gold_block', 'dirt', 'air'],
    )
  })
}
