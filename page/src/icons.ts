/** Small pictures of items, drawn from a few shapes and the blocks' colours. */
import { colourOf, type Rgb, rgb, sideColourOf, UNLISTED } from '../../body/src/rules/colours.ts'
import { canvas, css } from './dom.ts'
import { noise } from './noise.ts'

/** The first hotbar slot of the inventory window. */
export const HOTBAR = 36
const SIZE = 32

/** SVG paths on a square of 16: the part made of the item's material, and any handle. The first match counts. */
// biome-ignore format: a table
const SHAPES: [RegExp, head: string, handle?: string][] = [
  [/pickaxe$/, 'M4 2Q14 1 14 12L12.5 11Q11.5 4.5 5 3.6Z', 'M2 14L11 5'],
  [/_axe$/, 'M9 1L13.5 5.5L12 7.5L10 6L8 8.5Q4 6 5 4Z', 'M3 14L12 4'],
  [/shovel$/, 'M8 5L11 1.5H14.5V5L11 8Z', 'M2 14L10 6'], [/_hoe$/, 'M6 2H10L14 5.5L12.5 7L9 4H6Z', 'M3 14L12 5'],
  [/sword$|spear$|trident|shears/, 'M5 9L12 1.5H14.5V4L7 11L9 13L8 14L2 8L3 7Z', 'M2 14L5 11'],
  [/torch$/, 'M6 2H10V7H6Z', 'M8 6V15'], [/^stick$|_rod$|^bone$/, '', 'M3 13L13 3'],
  [/arrow$|feather/, 'M9 3L14 2L13 7ZM1.5 12L4 11L5 12L4 14.5Z', 'M3 13L12 4'], [/bow$/, 'M3 13.5L13.5 3L14 3.5L3.5 14Z', 'M3 14Q1 1 14 3'],
  [/helmet$/, 'M3 12V6L5 3.5H11L13 6V12H10.5V8H5.5V12Z'], [/chestplate$/, 'M1.5 3H6L8 5L10 3H14.5V8H12V14H4V8H1.5Z'],
  [/leggings$/, 'M4 2H12V14H9V7H7V14H4Z'], [/boots$/, 'M4 4H7V13H1.5V10L4 9ZM9 4H12V9L14.5 10V13H9Z'],
  [/shield/, 'M3 2H13V9Q12 13 8 15Q4 13 3 9Z'], [/bucket$|bowl|stew|soup/, 'M2.5 4H13.5L11.5 14H4.5Z'],
  [/ingot$|brick$|bread/, 'M1.5 8L10 4L14.5 7V9L6 13L1.5 10Z'], [/^(diamond|emerald|quartz)$|shard$/, 'M5 3H11L14 7L8 14L2 7Z'],
  [/door$|book$|paper|map$/, 'M4 1.5H12V14.5H4Z'], [/_bed$|boat$|slab$|carpet$/, 'M1 8L8 5L15 8V10L8 13.5L1 10Z'],
  [/seeds$|nugget$|dust$|powder$|meal$|^redstone$|sugar$|dye$/, 'M3 9H6V12H3ZM7 4H10V7H7ZM9 10H12V13H9Z'],
  [/sapling$|^(poppy|dandelion|wheat|cornflower|sugar_cane)$|tulip$/, 'M8 1.5L13 6L11 10H5L3 6Z', 'M8 9V15'],
]
const LUMP = 'M3 7L6 3.5L11 3L13.5 7L12 12L7 13.5L3 11Z'
const LOOSE = /^raw_(iron|gold|copper)$|^(char)?coal$|lazuli|_ball$|^egg$|_pearl$|^(carrot|potato|beetroot)$|_slice$/

// biome-ignore format: a table
const MATERIALS: [RegExp, number][] = [
  [/^wooden|shield|bowl|book|bread|potato/, 0xb8925a], [/^golden/, 0xf8d642], [/^leather|^cooked|rotten/, 0xa0603a],
  [/^water_/, 0x3876d8], [/^lava_/, 0xf47a1c], [/bucket|shears|chainmail|arrow|bow$|string|feather|paper|^egg/, 0xd6d8da],
  [/apple|berries|^beef|porkchop|mutton|melon_slice|beetroot$|spider_eye/, 0xd8483c], [/chicken|rabbit|^cod|salmon/, 0xeab09c],
  [/^carrot/, 0xee8a22], [/charcoal|^coal$|flint|gunpowder/, 0x4a4a52], [/seeds$/, 0x68a840],
]

function drawCube(pen: CanvasRenderingContext2D, name: string): void {
  const side = sideColourOf(name)
  const faces: [Rgb, number, DOMMatrix2DInit][] = [
    [colourOf(name.replace(/_log$/, '_planks')), 1.1, { a: 13, b: -7, c: 13, d: 7, e: 3, f: 9 }],
    [side, 0.85, { a: 13, b: 7, c: 0, d: 14, e: 3, f: 9 }],
    [side, 0.62, { a: 13, b: -7, c: 0, d: 14, e: 16, f: 16 }],
  ]
  for (const [colour, shade, matrix] of faces) {
    pen.setTransform(matrix)
    for (let i = 0; i < 16; i++) {
      pen.fillStyle = css(colour, shade * (0.9 + 0.2 * noise(i, matrix.e ?? 0)))
      pen.fillRect((i & 3) / 4, (i >> 2) / 4, 1 - (i & 3) / 4, 1 - (i >> 2) / 4)
    }
  }
}

/** A new canvas each time. */
export function iconOf(name: string): HTMLCanvasElement {
  const pen = canvas(SIZE, SIZE)
  const [, head, handle] = SHAPES.find(([pattern]) => pattern.test(name)) ?? []
  const material = MATERIALS.find(([pattern]) => pattern.test(name))?.[1]
  const colour = material === undefined ? colourOf(name) : rgb(material)
  if (head === undefined && colourOf(name) !== UNLISTED && !LOOSE.test(name) && !/^golden/.test(name))
    drawCube(pen, name)
  else {
    pen.scale(SIZE / 16, SIZE / 16)
    Object.assign(pen, { strokeStyle: '#8f6a38', lineWidth: 1.8, lineCap: 'round', lineJoin: 'round' })
    pen.stroke(new Path2D(handle))
    const shine = pen.createLinearGradient(3, 2, 13, 14)
    shine.addColorStop(0, css(colour, 1.25))
    shine.addColorStop(1, css(colour, 0.85))
    Object.assign(pen, { fillStyle: shine, strokeStyle: css(colour, 0.6), lineWidth: 0.6 })
    pen.fill(new Path2D(head ?? LUMP))
    pen.stroke(new Path2D(head ?? LUMP))
  }
  return pen.canvas
}
