/** Times the body's ray march, and a march through the same cells of one flat array. Arguments: [WORLD [X Y Z]]. */
import { Column } from '../../body/src/game/column.ts'
import { Terrain } from '../../body/src/game/terrain.ts'
import { directionOf, EYE_HEIGHT, offset, vec } from '../../body/src/rules/geometry.ts'
import { Ray } from '../../body/src/rules/rays.ts'
import { dataFor } from '../../body/src/rules/registry.ts'
import { rulesFor } from '../../body/src/rules/rules.ts'
import { AnvilTerrain } from '../../practice/src/terrain/anvil.ts'
import { Hills } from '../../practice/src/terrain/hills.ts'

const RANGE = 64
const RAYS = 4000
const BATCH = 100
const ROUNDS = 201
const SIDE = 2 * RANGE + 3

const [world, ...place] = process.argv.slice(2)
const source = /^\d+$/.test(world) ? new Hills(Number(world)) : new AnvilTerrain(world)
const [px, py, pz] = place.map(Number)
const eye = offset(place.length > 0 ? vec(px, py, pz) : offset(source.findSpawn(), 0.5, 0, 0.5), 0, EYE_HEIGHT, 0)
const [x0, y0, z0] = [eye.x, eye.y, eye.z].map((at) => Math.floor(at) - RANGE - 1)

const rules = rulesFor(dataFor('1.21.11'))
const terrain = new Terrain(rules.blocks)
for (let sx = x0 >> 4; sx <= (x0 + SIDE) >> 4; sx++) {
  for (let sz = z0 >> 4; sz <= (z0 + SIDE) >> 4; sz++) {
    const sections = source.generate(sx, sz)?.sections
    const packed = sections && Array.from({ length: terrain.height }, (_, i) => sections[i])
    if (packed)
      terrain.add(
        new Column(
          sx,
          sz,
          packed.map((cells) => cells && { palette: undefined, get: (i) => cells[i] }),
        ),
      )
  }
}
const flat = Uint16Array.from({ length: SIDE ** 3 }, (_, i) =>
  terrain.get(x0 + (i % SIDE), y0 + Math.floor(i / SIDE ** 2), z0 + (Math.floor(i / SIDE) % SIDE)),
)

/** Spread evenly over the sphere. The bare march is told how far the body's went, and has no optics to apply. */
const ray = new Ray(terrain, rules.sight)
const rays = Array.from({ length: RAYS }, (_, i) => {
  const { x, y, z } = directionOf({ yaw: i * 137.508 + 1, pitch: (Math.asin((2 * i + 1) / RAYS - 1) * 180) / Math.PI })
  return { x, y, z, length: ray.cast(eye.x, eye.y, eye.z, x, y, z, RANGE) ? ray.t + 1e-9 : RANGE }
})

function bareMarch(ox: number, oy: number, oz: number, dx: number, dy: number, dz: number, limit: number): number {
  const x = Math.floor(ox)
  const y = Math.floor(oy)
  const z = Math.floor(oz)
  const spanX = Math.abs(1 / dx)
  const spanY = Math.abs(1 / dy)
  const spanZ = Math.abs(1 / dz)
  let nextX = (dx > 0 ? x + 1 - ox : ox - x) * spanX
  let nextY = (dy > 0 ? y + 1 - oy : oy - y) * spanY
  let nextZ = (dz > 0 ? z + 1 - oz : oz - z) * spanZ
  const stepX = dx > 0 ? 1 : -1
  const stepY = dy > 0 ? SIDE * SIDE : -SIDE * SIDE
  const stepZ = dz > 0 ? SIDE : -SIDE
  let cell = (((y - y0) * SIDE + z - z0) * SIDE + x - x0) | 0
  let read = 0
  for (let t = 0; t < limit; ) {
    read |= flat[cell]
    if (nextX < nextY && nextX < nextZ) {
      t = nextX
      nextX += spanX
      cell += stepX
    } else if (nextY < nextZ) {
      t = nextY
      nextY += spanY
      cell += stepY
    } else {
      t = nextZ
      nextZ += spanZ
      cell += stepZ
    }
  }
  return read
}

let sink = 0
const marches = {
  body(batch: typeof rays): void {
    for (const { x, y, z } of batch) sink += Number(ray.cast(eye.x, eye.y, eye.z, x, y, z, RANGE))
  },
  bare(batch: typeof rays): void {
    for (const { x, y, z, length } of batch) sink += bareMarch(eye.x, eye.y, eye.z, x, y, z, length)
  },
}
// Batches are far shorter than the scheduler's time slice, or a busy machine would interrupt the slower march more.
const batches = Array.from({ length: RAYS / BATCH }, (_, i) => rays.slice(i * BATCH, (i + 1) * BATCH))
const times = { body: batches.map((): number[] => []), bare: batches.map((): number[] => []) }
for (let round = 0; round < ROUNDS; round++) {
  for (const name of ['body', 'bare'] as const) {
    batches.forEach((batch, i) => {
      const started = performance.now()
      marches[name](batch)
      times[name][i].push(performance.now() - started)
    })
  }
}
const nanoseconds = (all: number[][]): number =>
  (all.reduce((sum, one) => sum + one.sort((a, b) => a - b)[ROUNDS >> 1], 0) * 1e6) / RAYS
const meanLength = rays.reduce((sum, { length }) => sum + length, 0) / RAYS
console.log(JSON.stringify({ body: nanoseconds(times.body), bare: nanoseconds(times.bare), meanLength, sink }))
