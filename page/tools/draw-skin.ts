/** Draws page/skin.png: a figure of fired clay, with moss on its shoulders and a light inside. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'
import { rgb } from '../../body/src/rules/colours.ts'
import { noise } from '../src/noise.ts'
import { type Side, SKIN, sidesOf } from '../src/skin-layout.ts'

const INKS: Record<string, number> = {
  '.': 0xcf7f4e, // clay
  ':': 0xe29a64, // worn clay
  '#': 0x8a4a2e, // crack
  x: 0x4a2a20, // hollow
  o: 0x46dcd0, // light
  O: 0xd2fff6,
  m: 0x6a9a3c, // moss
  s: 0x6c7280, // stone
}

const ARM = 'mmmm m.m: .... .... #### :... .... .o.. .... ssss ssss ssss'
const LEG = '#### .... .... .:.. :::: #### .... ..#. .... .... ssss ssss'
const HEAD_SIDE = 'mm.mm..m m...m... ........ ...##... ...#:... ........ .#...... ########'
const FLANK = 'mmmm .m.. .... .... .#.. .... .... .... ssss .... .... ####'

/** Rows from the top, parted by spaces. `round` stands for the upright sides that are not named. */
const DRAWINGS: Record<string, Partial<Record<Side | 'round', string>>> = {
  head: {
    front: 'mm....#m m..oo.#. :::::::: xxx::xxx xOo..oOx ...##... .#xxxx#. #......#',
    top: 'mmm..mmm mm....mm m..::... ...::..m ....#... m...#... mm...#.. mm....#m',
    round: HEAD_SIDE,
  },
  body: {
    front:
      'mm####mm m::..::m .::..::. ...oo... ..oOOo.. ...oo... .#.o..#. ..#..#.. sssoosss ........ ..#..... ###..###',
    back: 'mmm..mmm m.m...m. ...oo... ..o..o.. ..o..o.. ...oo... ...o..#. ...oo.#. ssssssss ........ .....#.. ###..###',
    top: 'mmmmmmmm mm####mm mm####mm mmmmmmmm',
    round: FLANK,
  },
  Arm: { round: ARM, top: 'mmmm mm.m m.mm mmmm', bottom: 'ssss ssss ssss ssss' },
  Leg: { round: LEG, bottom: 'ssss ssss ssss ssss' },
}

const ROW_BYTES = 1 + 64 * 4
const rows = Buffer.alloc(64 * ROW_BYTES)
for (const [name, part] of Object.entries(SKIN)) {
  const drawings = DRAWINGS[name.replace(/left|right/, '')]
  for (const [side, [left, top, width, height]] of Object.entries(sidesOf(part))) {
    const lines = (drawings[side as Side] ?? (/top|bottom/.test(side) ? '' : drawings.round))?.split(' ')
    for (let i = 0; i < width * height; i++) {
      const [x, y] = [i % width, Math.floor(i / width)]
      const ink = lines?.[y]?.[x] ?? '.'
      const shade = /o/i.test(ink) ? 1 : 0.92 + 0.14 * noise(left + x, top + y)
      rows.set([...rgb(INKS[ink]).map((part) => part * shade), 255], (top + y) * ROW_BYTES + 1 + (left + x) * 4)
    }
  }
}

function chunk(type: string, data: Uint8Array): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  whole.writeUInt32BE(data.length)
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4)
  return whole
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')
/** 64 by 64, 8 bits each of RGBA. */
const HEADER = Uint8Array.of(0, 0, 0, 64, 0, 0, 0, 64, 8, 6, 0, 0, 0)
const chunks = [chunk('IHDR', HEADER), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))]
writeFileSync(join(import.meta.dirname, '../skin.png'), Buffer.concat([SIGNATURE, ...chunks]))
