/**
 * What can be seen, worked out slowly and without the body's ray march, optics or surface lists. It gives two bounds:
 * the blocks that are plainly visible, and the cells that no line of sight could reach however thin.
 */
import { FACES, label, offset, type Vec, vec } from '../../src/rules/geometry.ts'
import type { World } from './world.ts'

/** Golem's table of how far a thing shows, by light level. From 7 on there is no limit. */
const RANGE = [2, 4, 6, 8, 12, 16, 24]
const STEP = 1 / 20
const GRID = [0.1, 0.3, 0.5, 0.7, 0.9]
/** Of the 25 points on a face. */
const PLAIN_SHARE = 5
const CLEAR = /glass|^(ice|barrier|slime_block|honey_block|spawner|beacon|iron_bars)$|_fence$/
/** Drawn as whole blocks, though a body sinks into them. */
const WHOLE = /^(soul_sand|mud|powder_snow|lava)$/

interface Look {
  readonly empty: boolean
  readonly whole: boolean
  readonly water: boolean
  readonly leaves: boolean
  readonly boxes: readonly (readonly number[])[]
}

export class Reference {
  private readonly world: World
  private readonly eye: Vec
  private readonly darkness: number
  private readonly looks: Look[] = []

  constructor(world: World, eye: Vec, darkness: number) {
    this.world = world
    this.eye = eye
    this.darkness = darkness
    world.light.settle()
  }

  /** Whether a fifth of one face of the block's cell is on clear lines from the eye, with light for the distance. */
  plainlyVisible(cell: Vec): boolean {
    const { eye } = this
    const { terrain, blocks } = this.world
    const own = this.lookAt(cell.x, cell.y, cell.z)
    if (own.empty || terrain.get(cell.x, cell.y, cell.z) === blocks.unknown) return false
    return FACES.some((face) => {
      const front = offset(face, cell.x, cell.y, cell.z)
      const middle = offset(cell, 0.5 + face.x * 0.501, 0.5 + face.y * 0.501, 0.5 + face.z * 0.501)
      const facing = (eye.x - middle.x) * face.x + (eye.y - middle.y) * face.y + (eye.z - middle.z) * face.z > 0
      if (!facing || this.lookAt(front.x, front.y, front.z).whole) return false
      const { x, y, z } = own.boxes.length > 0 || own.leaves ? front : cell
      const glow = blocks.emission[terrain.get(cell.x, cell.y, cell.z)]
      const light = Math.max(glow, terrain.light('block', x, y, z), terrain.light('sky', x, y, z) - this.darkness)
      if (Math.hypot(middle.x - eye.x, middle.y - eye.y, middle.z - eye.z) > (RANGE[light] ?? Infinity)) return false
      let clear = 0
      return GRID.some((u) =>
        GRID.some((v) => {
          const [du, dv] = [u - 0.5, v - 0.5]
          const point = offset(middle, face.x ? 0 : du, face.y ? 0 : face.x ? du : dv, face.z ? 0 : dv)
          return this.clearTo(point) && ++clear >= PLAIN_SHARE
        }),
      )
    })
  }

  /** The cells that a path from the eye enters, if it never turns back along an axis and passes no whole block. */
  unsealed(radius: number): Set<string> {
    const head = vec(Math.floor(this.eye.x), Math.floor(this.eye.y), Math.floor(this.eye.z))
    const reached = new Map([[label(head), head]])
    for (const cell of reached.values()) {
      if (this.lookAt(cell.x, cell.y, cell.z).whole) continue
      for (const face of FACES) {
        const out = (cell.x - head.x) * face.x + (cell.y - head.y) * face.y + (cell.z - head.z) * face.z
        const next = offset(face, cell.x, cell.y, cell.z)
        if (out >= 0 && out < radius) reached.set(label(next), next)
      }
    }
    return new Set(reached.keys())
  }

  /** Whether a cell and all beside it are too dark to make out from here, and out of the hand's reach. */
  tooDark(cell: Vec): boolean {
    const { terrain } = this.world
    const lights = [cell, ...FACES.map((face) => offset(face, cell.x, cell.y, cell.z))].map(({ x, y, z }) =>
      Math.max(terrain.light('block', x, y, z), terrain.light('sky', x, y, z) - this.darkness),
    )
    const away = Math.hypot(cell.x + 0.5 - this.eye.x, cell.y + 0.5 - this.eye.y, cell.z + 0.5 - this.eye.z)
    return away - 0.87 > Math.max(4, RANGE[Math.max(...lights)] ?? Infinity)
  }

  /** Walks the line in small steps. A plain view passes at most two cells of water, or one of leaves. */
  private clearTo(point: Vec): boolean {
    const { eye } = this
    const steps = Math.ceil(Math.hypot(point.x - eye.x, point.y - eye.y, point.z - eye.z) / STEP)
    let [cx, cy, cz, murk] = [Number.NaN, 0, 0, 0]
    let look = this.lookAt(0, 0, 0)
    for (let i = 0; i <= steps; i++) {
      const x = point.x + ((eye.x - point.x) * i) / steps
      const y = point.y + ((eye.y - point.y) * i) / steps
      const z = point.z + ((eye.z - point.z) * i) / steps
      if (Math.floor(x) !== cx || Math.floor(y) !== cy || Math.floor(z) !== cz) {
        ;[cx, cy, cz] = [Math.floor(x), Math.floor(y), Math.floor(z)]
        look = this.lookAt(cx, cy, cz)
        murk += look.leaves ? 2 : Number(look.water)
        if (look.whole || murk > 2) return false
      }
      for (const [x0, y0, z0, x1, y1, z1] of look.boxes) {
        if (x - cx >= x0 && x - cx <= x1 && y - cy >= y0 && y - cy <= y1 && z - cz >= z0 && z - cz <= z1) return false
      }
    }
    return true
  }

  private lookAt(x: number, y: number, z: number): Look {
    const state = this.world.terrain.get(x, y, z)
    this.looks[state] ??= this.lookOf(state)
    return this.looks[state]
  }

  private lookOf(state: number): Look {
    const { blocks } = this.world
    const name = blocks.name(state)
    const { waterlogged, layers } = blocks.properties(state)
    const leaves = name.endsWith('_leaves')
    const clear = leaves || (CLEAR.test(name) && name !== 'tinted_glass')
    const drawn = name === 'snow' ? [[0, 0, 0, 1, Number(layers) / 8, 1]] : blocks.boxes(state)
    const boxes = WHOLE.test(name) ? [[0, 0, 0, 1, 1, 1]] : clear ? [] : drawn
    return {
      empty: name.endsWith('air'),
      whole: boxes.some((box) => String(box) === '0,0,0,1,1,1'),
      water: /^water$|seagrass|kelp|bubble_column/.test(name) || waterlogged === 'true',
      leaves,
      boxes,
    }
  }
}
