/** What is overhead, and the hour. */
import type { Observer } from '../roles.ts'
import { Trait } from '../rules/block-traits.ts'
import { isEarth } from '../rules/drops.ts'
import { vec } from '../rules/geometry.ts'
import { submerged } from './self.ts'

export type Sky = 'open' | 'canopy' | 'roofed' | 'underground' | 'underwater'

export function skyOf(observer: Observer): Sky {
  const { eyes, rules } = observer
  if (submerged(observer)) return 'underwater'
  const { sky } = eyes.ambience()
  const { first } = eyes.trace(vec(0, 1, 0), 32)
  if (sky === 15 && !first) return 'open'
  if (!first) return sky >= 12 ? 'canopy' : 'underground'
  if (rules.blocks.is(first.state, Trait.leaves)) return 'canopy'
  const name = rules.blocks.name(first.state)
  const earth = isEarth(name) || /_ore$|^bedrock$/.test(name)
  return earth ? 'underground' : 'roofed'
}

export function hourOf(timeOfDay: number): 'day' | 'dusk' | 'night' | 'dawn' {
  return timeOfDay < 12000 ? 'day' : timeOfDay < 13000 ? 'dusk' : timeOfDay < 23000 ? 'night' : 'dawn'
}
