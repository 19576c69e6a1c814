/** How each block state dims, stops and gives light. */
import { FACES } from '../math/geometry.ts'
import { coversFace, flag, prop, STATE_COUNT, type State } from './blocks.ts'
import { data } from './registry.ts'

export const OPACITY = new Uint8Array(STATE_COUNT)
export const EMISSION = new Uint8Array(STATE_COUNT)
/** One bit for each face of a part block, such as a slab, that light cannot cross. */
export const CLOSED_FACES = new Uint8Array(STATE_COUNT)

const SHADES_BY_SHAPE = /_(slab|stairs)$|^(farmland|dirt_path|snow|enchanting_table|stonecutter|lectern)$/

/** minecraft-data gives the light of the default state only. */
const WHEN_LIT: [RegExp, number][] = [
  [/furnace$|^smoker$/, 13],
  [/redstone_ore$/, 9],
  [/^(redstone_lamp|campfire)$|copper_bulb$/, 15],
  [/candle/, 3],
]

function emission(state: State, base: number, lit: number): number {
  if (flag(state, 'berries')) return 14
  if (prop(state, 'lit') === undefined) return base
  return flag(state, 'lit') ? lit : 0
}

for (const { name, minStateId, maxStateId, filterLight, emitLight, states } of data.blocksArray) {
  OPACITY.fill(filterLight, minStateId, maxStateId + 1)
  EMISSION.fill(name === 'glow_lichen' ? 7 : emitLight, minStateId, maxStateId + 1)
  const has = (key: string) => states?.some((property) => property.name === key)
  const [shaped, wettable, switched] = [SHADES_BY_SHAPE.test(name), has('waterlogged'), has('lit') || has('berries')]
  if (!shaped && !wettable && !switched) continue
  const lit = WHEN_LIT.find(([pattern]) => pattern.test(name))?.[1] ?? emitLight
  for (let state = minStateId; state <= maxStateId; state++) {
    if (switched) EMISSION[state] = emission(state, emitLight, lit)
    if (wettable && flag(state, 'waterlogged')) OPACITY[state] ||= 1
    if (!shaped) continue
    if (prop(state, 'type') === 'double') OPACITY[state] = 15
    else
      for (let i = 0; i < 6; i++)
        if (name === 'snow' ? i === 0 : coversFace(state, FACES[i])) CLOSED_FACES[state] |= 1 << i
  }
}

/** The light lost on a step across `face` (its index) from one block into the next. */
export function lightLoss(from: State, to: State, face: number): number {
  if ((CLOSED_FACES[from] >> face) & 1 || (CLOSED_FACES[to] >> (face ^ 1)) & 1) return 15
  return OPACITY[to] || 1
}
