/** The mobs, players and drops that the character perceives, as simple figures. */
import { BoxGeometry, CanvasTexture, Group, MeshLambertMaterial, NearestFilter, Sprite, SpriteMaterial } from 'three'
import type { Creature } from '../../../body/src/watch/parts.ts'
import { words } from '../dom.ts'
import { iconOf } from '../icons.ts'
import { Figure } from './figure.ts'
import { label, unlabel } from './markers.ts'

type Build = 'biped' | 'beast' | 'post' | 'spider' | 'bird' | 'lump'
/** Its size, the joint that it hangs from, its colour (head, trunk, legs or eyes), how far it hangs, and its swing. */
type Bone = [size: number[], joint: number[], colour: number, drop?: number, swing?: number]

const pair = ([size, [x, y, z], colour, drop, swing = 0]: Bone): Bone[] =>
  [1, -1].map((side) => [size, [x * side, y, z], colour, drop, swing * side])

/** Each is 32 high. */
// biome-ignore format: a table
const BUILDS: Record<Build, Bone[]> = {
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
  lump: [[[32, 32, 32], [0, 16, 0], 1]],
}

// biome-ignore format: a table
const KINDS: [RegExp, Build, head: number, trunk: number, legs: number, eyes?: number][] = [
  [/^creeper/, 'post', 0x62c456, 0x4eaa46, 0x3e8c3a], [/spider/, 'spider', 0x463c38, 0x342c2a, 0x2a2422, 0xe03030],
  [/^(chicken|parrot)/, 'bird', 0xf4f4f0, 0xe6e6e2, 0xe8b040], [/^(cow|mooshroom)/, 'beast', 0xd8d0c4, 0x5a4030, 0x463226],
  [/^(pig|hoglin|zoglin)$/, 'beast', 0xf4b0ac, 0xeca09c, 0xd48884], [/^(sheep|goat|polar|panda|wolf)/, 'beast', 0xcdb49c, 0xeeeeea, 0xcdb49c],
  [/horse|donkey|mule|llama|camel|fox|^cat|ocelot|rabbit|ravager|sniffer|armadillo/, 'beast', 0xa87a4a, 0x96683c, 0x6e4c2c],
  [/^(enderman|wither_skeleton|warden|creaking)/, 'biped', 0x221e28, 0x1a181e, 0x1a181e, 0xd070f8],
  [/piglin/, 'biped', 0xe09c8c, 0x7a5434, 0x4e3822], [/^(zombie|drowned|husk|giant)/, 'biped', 0x5c9448, 0x4a6a78, 0x463c5c],
  [/^(skeleton|stray|bogged|parched)|_golem$|^armor_stand/, 'biped', 0xd6d6d0, 0xb4b4ae, 0xc6c6c0],
  [/villager|trader/, 'biped', 0xc49474, 0x76523c, 0x5a3e2e], [/illager|vindicator|evoker$|witch/, 'biped', 0x9aa0a0, 0x4a3a54, 0x302a3a],
  [/slime/, 'lump', 0, 0x78c860, 0], [/magma|blaze|fireball/, 'lump', 0, 0xe8802a, 0], [/ghast/, 'lump', 0, 0xf0f0f0, 0],
]
const PLAYER = ['biped', 0xd4a07c, 0x4a86d8, 0x36405c] as const
const TEMPERS: Partial<Record<Creature['temper'], number>> = { hostile: 0xb04a4a, neutral: 0xc8b060, passive: 0x7aa0b4 }

const UNIT = new BoxGeometry()
const materials = new Map<string, MeshLambertMaterial>()
const sprites = new Map<string, SpriteMaterial>()

function remembered<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make()
  cache.set(key, value)
  return value
}

function figureOf(creature: Creature): Figure {
  const { name, temper, height, width, inSight, tag } = creature
  const figure = new Figure(creature)
  if (temper === 'drop') {
    const map = (): CanvasTexture => Object.assign(new CanvasTexture(iconOf(name)), { magFilter: NearestFilter })
    const sprite = new Sprite(remembered(sprites, name, () => new SpriteMaterial({ map: map(), alphaTest: 0.5 })))
    sprite.scale.setScalar(0.45)
    sprite.position.y = 0.25
    figure.root.add(sprite)
    return figure
  }
  const [, ...listed] = KINDS.find(([pattern]) => pattern.test(name)) ?? [0, 'lump', 0, TEMPERS[temper] ?? 0xa08c6c, 0]
  const [build, ...colours] = temper === 'player' ? PLAYER : listed
  for (const [size, joint, ink, drop, swing] of BUILDS[build]) {
    const look = { color: colours[ink] ?? 0x181818, transparent: !inSight, opacity: inSight ? 1 : 0.45 }
    const material = remembered(materials, JSON.stringify(look), () => new MeshLambertMaterial(look))
    figure.attach(UNIT, material, joint, drop, swing).children[0].scale.fromArray(size)
  }
  const across = build === 'lump' ? width : build === 'beast' ? Math.min(height, width * 1.3) : height
  figure.frame.scale.set(across / 32, height / 32, across / 32)
  if (tag || temper === 'player' || temper === 'hostile')
    figure.root.add(label(temper === 'player' ? name : (tag ?? words(name)), temper, height + 0.2))
  return figure
}

export class Creatures {
  readonly group = new Group()
  private figures = new Map<string, Figure>()

  /** Returns how long they will be moving. */
  show(creatures: Creature[]): number {
    const before = this.figures
    let seconds = 0
    this.figures = new Map()
    for (const creature of creatures) {
      const { id, name, tag, height, inSight } = creature
      const key = JSON.stringify([id, name, tag, height, inSight])
      const figure = before.get(key) ?? figureOf(creature)
      if (before.delete(key)) seconds = Math.max(seconds, figure.tween.aim(creature))
      else this.group.add(figure.root)
      this.figures.set(key, figure)
    }
    for (const { root } of before.values()) unlabel(root.removeFromParent())
    return seconds
  }

  step(time: number): void {
    for (const figure of this.figures.values()) figure.step(time)
  }
}
