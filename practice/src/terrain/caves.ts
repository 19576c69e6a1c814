import { createNoise3D, type NoiseFunction3D } from 'simplex-noise'
import { clamp } from '../math/geometry.ts'
import { Random } from '../math/random.ts'
import { MIN_Y } from '../world/chunk.ts'

/** Noise is sampled this far apart and blended in between. */
const PITCH = 4
const TUNNEL_WIDTH = 0.1

/** A cavern field, open above zero, and two tunnel fields, open where both are near zero. */
type Sample = [cavern: number, a: number, b: number]

const mix = (from: number, to: number, share: number) => from + (to - from) * share
const isOpen = (cavern: number, a: number, b: number) => cavern > 0 || a * a + b * b < TUNNEL_WIDTH ** 2

function blend(corners: Sample[], fx: number, fy: number, fz: number): Sample {
  const blended: Sample = [0, 0, 0]
  for (let i = 0; i < 8; i++) {
    const weight = (i & 1 ? fx : 1 - fx) * (i & 2 ? fy : 1 - fy) * (i & 4 ? fz : 1 - fz)
    for (let field = 0; field < 3; field++) blended[field] += corners[i][field] * weight
  }
  return blended
}

function mayBeOpen(corners: Sample[]): boolean {
  const nearsZero = (field: number) =>
    corners.some((sample) => sample[field] < TUNNEL_WIDTH) && corners.some((sample) => sample[field] > -TUNNEL_WIDTH)
  return corners.some((sample) => sample[0] > 0) || (nearsZero(1) && nearsZero(2))
}

const CORNERS = Array.from({ length: 8 }, (_, i) => [i & 1, (i >> 1) & 1, i >> 2])

/** Wide caverns, mostly in the deepslate, and winding tunnels that reach the surface here and there. */
export class Caves {
  private readonly noise: NoiseFunction3D

  constructor(seed: number) {
    const random = new Random(seed, 'caves')
    this.noise = createNoise3D(() => random.next())
  }

  isOpenAt(x: number, y: number, z: number): boolean {
    const [gx, gy, gz] = [x, y, z].map((at) => Math.floor(at / PITCH))
    const corners = CORNERS.map(([dx, dy, dz]) => this.sample(gx + dx, gy + dy, gz + dz))
    return isOpen(...blend(corners, x / PITCH - gx, y / PITCH - gy, z / PITCH - gz))
  }

  /** Visits the open cells of a chunk up to `top`, with x and z counted within the chunk. */
  eachOpenCell(cx: number, cz: number, top: number, visit: (x: number, y: number, z: number) => void): void {
    const layer = (gy: number) =>
      Array.from({ length: 25 }, (_, i) => this.sample(cx * 4 + (i % 5), gy, cz * 4 + Math.floor(i / 5)))
    let upper = layer(MIN_Y / PITCH)
    for (let gy = MIN_Y / PITCH; gy * PITCH <= top; gy++) {
      const layers = [upper, layer(gy + 1)]
      upper = layers[1]
      for (let cube = 0; cube < 16; cube++) {
        const [gx, gz] = [cube & 3, cube >> 2]
        const corners = CORNERS.map((corner) => layers[corner[1]][(gz + corner[2]) * 5 + gx + corner[0]])
        if (!mayBeOpen(corners)) continue
        for (let column = 0; column < PITCH ** 2; column++) {
          const x = column & 3
          const z = column >> 2
          const low = blend(corners, x / PITCH, 0, z / PITCH)
          const high = blend(corners, x / PITCH, 1, z / PITCH)
          for (let y = 0; y < PITCH; y++) {
            const share = y / PITCH
            if (isOpen(mix(low[0], high[0], share), mix(low[1], high[1], share), mix(low[2], high[2], share)))
              visit(gx * PITCH + x, gy * PITCH + y, gz * PITCH + z)
          }
        }
      }
    }
  }

  private sample(gx: number, gy: number, gz: number): Sample {
    const { noise } = this
    const [x, y, z] = [gx * PITCH, gy * PITCH, gz * PITCH]
    const rarity = 0.4 + clamp((y + 8) / 70, 0, 1) * 0.9 + clamp((-48 - y) / 12, 0, 1) * 0.45
    const cavern = noise(x / 70, y / 36, z / 70) + 0.25 * noise(x / 14, y / 14 + 300, z / 14) - rarity
    return [cavern, noise(x / 84, y / 60 + 100, z / 84), noise(x / 84, y / 60 + 200, z / 84)]
  }
}
