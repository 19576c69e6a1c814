import { Vec3 } from 'vec3'
import { fluidAmount, fluidOf, hasCollision } from '../data/blocks.ts'
import { OFFSET, SIDES, step } from '../math/geometry.ts'
import type { World } from './world.ts'

/** The direction in which the fluid in a cell carries things: downhill, and over edges. */
export function flowAt(world: World, pos: Vec3): Vec3 {
  const here = world.at(pos)
  const flow = new Vec3(0, 0, 0)
  for (const side of SIDES) {
    const beside = world.at(step(pos, side))
    const below = world.at(step(step(pos, side), 'down'))
    let fall = 0
    if (fluidOf(beside) === fluidOf(here)) fall = fluidAmount(here) - fluidAmount(beside)
    else if (!hasCollision(beside) && fluidOf(below) === fluidOf(here))
      fall = fluidAmount(here) - fluidAmount(below) + 8
    flow.add(OFFSET[side].scaled(fall))
  }
  return flow.normalize()
}
