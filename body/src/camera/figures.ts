/** Mobs, players and drops as a few boxes each. They come from knowledge, so only what is perceived is drawn. */
import type { Sighting } from '../knowledge/sightings.ts'
import type { Box } from '../rules/blocks.ts'
import { colourOf, type Rgb, rgb } from '../rules/colours.ts'
import { add, directionOf, offset, type Vec } from '../rules/geometry.ts'
import type { Film } from './film.ts'
import { FACE_SHADE, meeting, meets } from './shading.ts'

/** In widths and heights of the creature, from its feet; it faces +z. Then which of its colours the part has. */
type Part = readonly [...corners: number[], colour: number]
const [HEAD, TRUNK, LEGS] = [0, 1, 2]

const pair = (...[x1, y1, z1, x2, ...rest]: number[]): Part[] =>
  [x1, -x2].map((left) => [left, y1, z1, left + x2 - x1, ...rest] as unknown as Part)

// biome-ignore format: a table
const BUILDS = {
  biped: [
    [-0.4, 0.75, -0.4, 0.4, 1, 0.4, HEAD], [-0.4, 0.38, -0.2, 0.4, 0.75, 0.2, TRUNK],
    ...pair(0.44, 0.38, -0.17, 0.76, 0.74, 0.17, HEAD), ...pair(0.04, 0, -0.2, 0.4, 0.38, 0.2, LEGS),
  ],
  armless: [
    [-0.42, 0.7, -0.42, 0.42, 1, 0.42, HEAD], [-0.36, 0.22, -0.2, 0.36, 0.7, 0.2, TRUNK],
    ...pair(0.04, 0, 0.15, 0.42, 0.22, 0.55, LEGS), ...pair(0.04, 0, -0.55, 0.42, 0.22, -0.15, LEGS),
  ],
  quadruped: [
    [-0.25, 0.6, 0.5, 0.25, 1, 0.92, HEAD], [-0.36, 0.38, -0.6, 0.36, 0.88, 0.55, TRUNK],
    ...pair(0.1, 0, 0.25, 0.34, 0.38, 0.5, LEGS), ...pair(0.1, 0, -0.57, 0.34, 0.38, -0.32, LEGS),
  ],
  spider: [
    [-0.18, 0.3, 0.15, 0.18, 0.85, 0.5, HEAD], [-0.24, 0.3, -0.6, 0.24, 0.92, 0.15, TRUNK],
    ...[-0.4, -0.22, -0.04, 0.14].flatMap((z) => pair(0.24, 0.1, z, 0.7, 0.36, z + 0.06, LEGS)),
  ],
  bird: [
    [-0.3, 0.6, 0.3, 0.3, 1.1, 0.75, HEAD], [-0.5, 0.28, -0.6, 0.5, 0.78, 0.5, TRUNK],
    [-0.2, 0.7, 0.75, 0.2, 0.82, 1, LEGS], ...pair(0.1, 0, -0.1, 0.28, 0.28, 0.1, LEGS),
  ],
  blob: [[-0.5, 0, -0.5, 0.5, 1, 0.5, HEAD]],
  thing: [[-0.5, 0, -0.5, 0.5, 1, 0.5, TRUNK]],
} satisfies Record<string, Part[]>

type Kind = [build: keyof typeof BUILDS, head: number, trunk?: number, legs?: number]

// biome-ignore format: a table
const KINDS: [RegExp, ...Kind][] = [
  [/^creeper$/, 'armless', 0x58c84a, 0x44a83c, 0x2e7c2c], [/^zombie(_villager)?$/, 'biped', 0x4e8040, 0x1c9ca4, 0x40388c],
  [/^husk$/, 'biped', 0x8c7a52, 0x5e5240], [/^drowned$/, 'biped', 0x4c9490, 0x6a5a40], [/^wither_skeleton$/, 'biped', 0x38383c],
  [/^(skeleton|stray|bogged|parched)$/, 'biped', 0xd4d4cc, 0xa8a8a4], [/^enderman$/, 'biped', 0x2c2236, 0x1e1a24],
  [/piglin/, 'biped', 0xe49c90, 0x6e4c2c], [/^witch$/, 'biped', 0xb88c70, 0x4c2868], [/^(villager|wandering_trader)$/, 'biped', 0xc49474, 0x6c4c38],
  [/^(pillager|vindicator|evoker|illusioner)$/, 'biped', 0x949a9a, 0x44343c], [/_golem$/, 'biped', 0xd8d0c6], [/^blaze$/, 'armless', 0xf4c030, 0xd88418],
  [/spider$/, 'spider', 0x4a3c36, 0x342a28], [/^(pig|hoglin)$/, 'quadruped', 0xf2a8a4, 0xec9a98], [/^cow$/, 'quadruped', 0xd8d4cc, 0x54402c],
  [/^mooshroom$/, 'quadruped', 0xd8d4cc, 0xb02020], [/^sheep$/, 'quadruped', 0xc0a48c, 0xf0f0ec, 0xc0a48c],
  [/^(wolf|goat|polar_bear|panda)$/, 'quadruped', 0xdcd8d4], [/^(fox|cat|ocelot)$/, 'quadruped', 0xe08c3c],
  [/horse$|llama$|^(donkey|mule|camel|rabbit|ravager|armadillo)$/, 'quadruped', 0x94683c], [/^(chicken|parrot)$/, 'bird', 0xf8f8f4, 0xe8e8e4, 0xe8a830],
  [/^(slime|turtle|frog)$/, 'blob', 0x74c45c], [/^magma_cube$/, 'blob', 0x7c2410], [/ghast$/, 'blob', 0xf0f0f0], [/^bee$/, 'blob', 0xf0c440],
  [/squid$|^(dolphin|phantom)$/, 'blob', 0x3c5478], [/^(cod|salmon|bat)$|fish$/, 'blob', 0xa07c5c], [/^experience_orb$/, 'thing', 0xc8f440],
]
const BY_TEMPER: Record<Sighting['temper'], Kind> = {
  player: ['biped', 0xd8a078, 0xe0842c, 0x3c4458],
  hostile: ['blob', 0x9c3434],
  neutral: ['blob', 0xb09858],
  passive: ['blob', 0xb09858],
  drop: ['thing', 0],
  object: ['thing', 0x8c7458],
}

export interface Figure {
  readonly seen?: Sighting
  readonly pos: Vec
  readonly yaw: number
  readonly parts: readonly { box: Box; colour: Rgb; face: boolean }[]
}

export function figureOf(seen: Sighting): Figure {
  const { name, temper, pos } = seen
  const named = temper === 'player' || temper === 'drop' ? undefined : KINDS.find(([names]) => names.test(name))
  const [build, head, trunk = head, legs = trunk] = (named?.slice(1) as Kind | undefined) ?? BY_TEMPER[temper]
  const size = [seen.width, seen.height, seen.width].map((side) => (temper === 'drop' ? 0.3 : side || 0.25))
  const parts = (BUILDS[build] as Part[]).map((part, index) => ({
    box: part.slice(0, 6).map((edge, i) => edge * size[i % 3]),
    colour: temper === 'drop' ? colourOf(name) : rgb([head, trunk, legs][part[6]]),
    face: index === 0 && build !== 'thing',
  }))
  return { seen, pos, yaw: temper === 'drop' ? 30 : seen.facing.yaw, parts }
}

/** Everything that is too dark to name looks the same. */
export const shapeAt = (pos: Vec): Figure => ({
  pos,
  yaw: 0,
  parts: [{ box: [-0.3, 0, -0.3, 0.3, 1.5, 0.3], colour: rgb(0x44485a), face: false }],
})

const direction = new Float64Array(3)
const line = new Float64Array(6)

/** Whether the point of a head at which the line met it is in an eye. */
function inEye(box: Box, t: number): boolean {
  const across = Math.abs(line[3] + line[0] * t) / box[3]
  const rise = (line[4] + line[1] * t - box[1]) / (box[4] - box[1])
  return across > 0.25 && across < 0.75 && rise > 0.48 && rise < 0.7
}

/** Draws what is not behind anything drawn so far, and adds it to the film's subjects. Yields after each row. */
export function* draw(film: Film, { seen, pos, yaw, parts }: Figure, brightness: number): Generator<void, void> {
  const [ahead, aside] = [directionOf({ yaw, pitch: 0 }), directionOf({ yaw: yaw - 90, pitch: 0 })]
  const from = add(film.eye, pos, -1)
  const origin = [from.x * aside.x + from.z * aside.z, from.y, from.x * ahead.x + from.z * ahead.z]
  const drawn = { pixels: 0, x: 0, y: 0 }
  for (const { box, colour, face } of parts) {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
      film.project(
        add(add(offset(pos, 0, box[n & 2 ? 4 : 1], 0), aside, box[n & 1 ? 3 : 0]), ahead, box[n & 4 ? 5 : 2]),
      ),
    )
    if (!corners.some(Boolean)) continue
    const [[left, right], [top, bottom]] = [film.width, film.height].map((size, axis) => {
      const places = corners.flatMap((corner) => (corner ? [corner[axis]] : [0, size]))
      return [Math.max(0, Math.floor(Math.min(...places))), Math.min(size, Math.ceil(Math.max(...places)))]
    })
    for (let row = top; row < bottom; row++) {
      line.set(origin, 3)
      for (let column = left; column < right; column++) {
        film.aim(column, row, direction)
        line[0] = direction[0] * aside.x + direction[2] * aside.z
        line[1] = direction[1]
        line[2] = direction[0] * ahead.x + direction[2] * ahead.z
        const pixel = row * film.width + column
        if (!meets(line, box) || meeting[0] === 0 || meeting[0] >= film.depth[pixel]) continue
        const eye = face && meeting[1] === 2 && line[2] < 0 && inEye(box, meeting[0])
        const shade = eye ? 0.12 : brightness * FACE_SHADE[meeting[1]]
        film.put(column, row, colour[0] * shade, colour[1] * shade, colour[2] * shade)
        film.depth[pixel] = meeting[0]
        film.states[pixel] = 0
        if (row === film.height / 2 && column === film.width / 2) film.centre = undefined
        drawn.pixels++
        drawn.x += column
        drawn.y += row
      }
      yield
    }
  }
  const { pixels, x, y } = drawn
  if (pixels > 0) film.subjects.push({ seen, px: [Math.round(x / pixels), Math.round(y / pixels)] })
}
