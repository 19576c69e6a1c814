/** What mobs and players look like, to the camera and on the watch page: a few coloured boxes each. */
import type { Temper } from './mobs.ts'

/** Its size, the joint that it hangs from, its colour (head, trunk, legs or eyes), how far it hangs, and its swing. */
export type Bone = [size: number[], joint: number[], colour: number, drop?: number, swing?: number]

const pair = ([size, [x, y, z], colour, drop, swing = 0]: Bone): Bone[] =>
  [1, -1].map((side) => [size, [x * side, y, z], colour, drop, swing * side])

const UNITS_HIGH = 32
const EYES = 0x181818

/** Each is `UNITS_HIGH`, stands on the origin and faces +z. */
// biome-ignore format: a table
const BUILDS = {
  biped: [[[8, 8, 8], [0, 28, 0], 0], [[8, 12, 4], [0, 18, 0], 1], ...pair([[3.5, 12, 3.5], [5.8, 22, 0], 0, 4, 0.8]),
    ...pair([[3.8, 12, 3.8], [2, 12, 0], 2, 6, -0.8]), ...pair([[2, 1.2, 0.4], [2, 28, 4], 3])],
  beast: [[[12, 12, 10], [0, 26, 17], 0], [[17, 15, 28], [0, 20, 0], 1], ...pair([[5, 13, 5], [5.5, 13, 10], 2, 6.5, 0.7]),
    ...pair([[5, 13, 5], [5.5, 13, -10], 2, 6.5, -0.7]), ...pair([[2, 2, 0.4], [3.5, 28, 22], 3])],
  post: [[[9, 9, 9], [0, 27.5, 0], 0], [[8, 16, 5], [0, 15, 0], 1], ...pair([[4, 7, 5], [2, 7, 4.5], 2, 3.5, 0.5]),
    ...pair([[4, 7, 5], [2, 7, -4.5], 2, 3.5, -0.5]), ...pair([[2, 4, 0.4], [2.2, 28, 4.5], 3])],
  spider: [[[16, 16, 16], [0, 18, 14], 0], [[22, 20, 30], [0, 20, -9], 1], ...pair([[4, 3, 0.4], [4, 21, 22], 3]),
    ...[-12, -4, 4, 12].flatMap((z): Bone[] => [[[58, 3, 3], [0, 16, z], 2], ...pair([[3, 16, 3], [28, 16, z], 2, 8, z / 30])])],
  bird: [[[8, 12, 7], [0, 26, 9], 0], [[15, 13, 18], [0, 16, 0], 1], [[6, 3, 5], [0, 26, 14], 2],
    ...pair([[2, 10, 2], [3, 10, 0], 2, 5, 0.9]), ...pair([[2, 2, 0.4], [2.8, 29, 12.5], 3])],
  blob: [[[32, 32, 32], [0, 16, 0], 0], ...pair([[7, 6, 0.4], [8, 19, 16], 3])],
  thing: [[[32, 32, 32], [0, 16, 0], 0]],
} satisfies Record<string, Bone[]>

type Kind = [build: keyof typeof BUILDS, head: number, trunk?: number, legs?: number, eyes?: number]

// biome-ignore format: a table
const KINDS: [RegExp, Kind][] = [
  [/^creeper$/, ['post', 0x58c84a, 0x44a83c, 0x2e7c2c]], [/^blaze$/, ['post', 0xf4c030, 0xd88418]],
  [/^(zombie|zombie_villager|giant)$/, ['biped', 0x5c9448, 0x4a6a78, 0x463c5c]], [/^husk$/, ['biped', 0x8c7a52, 0x5e5240]],
  [/^drowned$/, ['biped', 0x4c9490, 0x6a5a40]], [/^(wither_skeleton|warden|creaking)$/, ['biped', 0x38383c]],
  [/^(skeleton|stray|bogged|parched)$/, ['biped', 0xd4d4cc, 0xa8a8a4]], [/_golem$|^armor_stand$/, ['biped', 0xd8d0c6]],
  [/^enderman$/, ['biped', 0x2c2236, 0x1e1a24, 0x1e1a24, 0xd070f8]], [/piglin/, ['biped', 0xe49c90, 0x6e4c2c]],
  [/^witch$/, ['biped', 0xb88c70, 0x4c2868]], [/^(villager|wandering_trader)$/, ['biped', 0xc49474, 0x6c4c38]],
  [/^(pillager|vindicator|evoker|illusioner)$/, ['biped', 0x949a9a, 0x44343c]],
  [/spider$/, ['spider', 0x4a3c36, 0x342a28, 0x2a2422, 0xe03030]], [/^(chicken|parrot)$/, ['bird', 0xf8f8f4, 0xe8e8e4, 0xe8a830]],
  [/^(pig|hoglin|zoglin)$/, ['beast', 0xf2a8a4, 0xec9a98, 0xd48884]], [/^cow$/, ['beast', 0xd8d4cc, 0x54402c]],
  [/^mooshroom$/, ['beast', 0xd8d4cc, 0xb02020]], [/^sheep$/, ['beast', 0xc0a48c, 0xf0f0ec, 0xc0a48c]],
  [/^(wolf|goat|polar_bear|panda)$/, ['beast', 0xdcd8d4]], [/^(fox|cat|ocelot)$/, ['beast', 0xe08c3c]],
  [/horse$|llama$|^(donkey|mule|camel|rabbit|ravager|sniffer|armadillo)$/, ['beast', 0xa87a4a, 0x96683c, 0x6e4c2c]],
  [/^(slime|turtle|frog)$/, ['blob', 0x74c45c]], [/^magma_cube$/, ['blob', 0x7c2410]], [/ghast$/, ['blob', 0xf0f0f0]],
  [/^bee$/, ['blob', 0xf0c440]], [/squid$|^(dolphin|phantom)$/, ['blob', 0x3c5478]], [/^(cod|salmon|bat)$|fish$/, ['blob', 0xa07c5c]],
  [/^experience_orb$/, ['thing', 0xc8f440]], [/fireball$/, ['thing', 0xe8802a]],
]
const BY_TEMPER: Record<Exclude<Temper, 'drop'>, Kind> = {
  player: ['biped', 0xd4a07c, 0x4a86d8, 0x36405c],
  hostile: ['blob', 0x9c3434],
  neutral: ['blob', 0xb09858],
  passive: ['blob', 0xb09858],
  object: ['thing', 0x8c7458],
}

export interface Anatomy {
  readonly bones: readonly Bone[]
  readonly colours: readonly number[]
  /** The length in blocks of one of the bones' units, along each axis. */
  readonly scale: readonly [x: number, y: number, z: number]
}

export function anatomyOf(name: string, temper: keyof typeof BY_TEMPER, width: number, height: number): Anatomy {
  const named = temper === 'player' ? undefined : KINDS.find(([names]) => names.test(name))?.[1]
  const [build, head, trunk = head, legs = trunk, eyes = EYES] = named ?? BY_TEMPER[temper]
  const [wide, high] = [width, height].map((side) => (side || 0.25) / UNITS_HIGH)
  const across = build === 'blob' || build === 'thing' ? wide : build === 'beast' ? Math.min(high, wide * 1.3) : high
  return { bones: BUILDS[build], colours: [head, trunk, legs, eyes], scale: [across, high, across] }
}
