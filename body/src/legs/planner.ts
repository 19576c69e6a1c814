/** A* over seen cells. A goal beyond them gives a route to the most promising edge of what is known. */
import { Trait } from '../rules/block-traits.ts'
import { COST, SAFE_DROP } from './costs.ts'
import type { Footing } from './footing.ts'
import type { Goal } from './goals.ts'
import { Move, Moves } from './moves.ts'
import { SearchSpace } from './search-space.ts'

/** A standing place: the cell of the feet, and the height of the soles. */
export interface Stand {
  readonly x: number
  readonly y: number
  readonly z: number
  readonly height: number
}

export interface Step extends Stand {
  /** How it is reached, from `Move`. */
  readonly kind: number
  /** A hazard or a deep drop lies beside it. */
  readonly exposed: boolean
}

export interface Plan {
  /** From the start on. */
  readonly steps: Step[]
  /** At the goal; at the edge of the known; nowhere, with every known way tried; or nowhere, out of room to search. */
  readonly ends: 'goal' | 'frontier' | 'nowhere' | 'budget'
  /** How many places the search looked at. */
  readonly searched: number
  readonly ticks: number
}

export interface Terms {
  readonly maxDrop?: number
  /** How many cells may be swum with the head under water. */
  readonly maxDive?: number
  /** Whether a frontier is still worth a visit. Without it the plan must reach the goal. */
  readonly worthExploring?: (x: number, y: number, z: number) => boolean
  /** An added cost for entering a cell; Infinity forbids it. */
  readonly toll?: (x: number, y: number, z: number) => number
  /** Routes dearer than this, in ticks, are not looked for. */
  readonly maxTicks?: number
}

/** Real ground is slower than the estimate's open plain, so the search leans on the estimate a little. */
const GREED = 1.25
/** Unknown ground is expected to be slower still, and a known route is preferred to a gamble. */
const UNKNOWN_GREED = 1.9
const GAMBLE = 8 * COST.sprint
const CAPACITY = 1 << 16
const NODES_A_STEP = 512

const spare: SearchSpace[] = []

export function* planRoute(footing: Footing, start: Stand, goal: Goal, terms: Terms = {}): Generator<void, Plan> {
  const space = spare.pop() ?? new SearchSpace(CAPACITY)
  const moves = new Moves(footing, terms.maxDrop ?? SAFE_DROP)
  space.reset(start.x, start.y, start.z)
  const first = space.node(start.x, start.y, start.z)
  space.height[first] = start.height
  space.cost[first] = 0
  space.parent[first] = -1
  space.kind[first] = Move.start
  space.dived[first] = 0
  space.push(first, 0)
  const search = { space, moves, footing, goal, terms, searched: 0, found: -1, frontier: -1, frontierRank: Infinity }
  while (expand(search)) yield
  const last = search.found >= 0 ? search.found : search.frontier
  const steps: Step[] = []
  for (let node = last; node >= 0; node = space.parent[node]) {
    const [x, y, z, height] = [space.x[node], space.y[node], space.z[node], space.height[node]]
    moves.from(x, y, z, height)
    steps.push({ x, y, z, height, kind: space.kind[node], exposed: moves.danger > 0 })
  }
  const stuck = space.count === space.capacity ? 'budget' : 'nowhere'
  const ends = search.found >= 0 ? 'goal' : last >= 0 ? 'frontier' : stuck
  const plan: Plan = {
    steps: steps.reverse(),
    ends,
    searched: search.searched,
    ticks: last >= 0 ? space.cost[last] : 0,
  }
  spare.push(space)
  return plan
}

interface Search {
  readonly space: SearchSpace
  readonly moves: Moves
  readonly footing: Footing
  readonly goal: Goal
  readonly terms: Terms
  searched: number
  found: number
  frontier: number
  frontierRank: number
}

/** Expands some nodes, and says whether the search goes on. */
function expand(search: Search): boolean {
  const { space, moves, footing, goal } = search
  const { maxDive = 0, worthExploring, toll, maxTicks = Infinity } = search.terms
  for (let n = 0; n < NODES_A_STEP; n++) {
    if (space.lowest >= search.frontierRank) return false
    const node = space.pop()
    if (space.closed[node]) continue
    space.closed[node] = 1
    search.searched++
    const x = space.x[node]
    const y = space.y[node]
    const z = space.z[node]
    const height = space.height[node]
    if (goal.reached(x, height, z)) {
      search.found = node
      return false
    }
    moves.from(x, y, z, height)
    const spent = space.cost[node] + moves.danger
    if (moves.frontier && space.dived[node] === 0 && worthExploring?.(x, y, z)) {
      const rank = spent + GAMBLE + goal.estimate(x, height, z) * COST.sprint * UNKNOWN_GREED
      if (rank < search.frontierRank) {
        search.frontier = node
        search.frontierRank = rank
      }
    }
    for (let i = 0; i < moves.count; i++) {
      const nx = moves.x[i]
      const ny = moves.y[i]
      const nz = moves.z[i]
      const next = space.node(nx, ny, nz)
      if (next < 0 || space.closed[next]) continue
      const cost = spent + moves.cost[i] + (toll === undefined ? 0 : toll(nx, ny, nz))
      if (cost >= space.cost[next] || cost > maxTicks) continue
      const dived = footing.traitsAt(nx, ny + 1, nz) & Trait.water ? space.dived[node] + 1 : 0
      // Swimming up is never refused: it is the way to air.
      if (dived > maxDive && ny <= y) continue
      space.cost[next] = cost
      space.height[next] = moves.height[i]
      space.parent[next] = node
      space.kind[next] = moves.kind[i]
      space.dived[next] = Math.min(dived, 255)
      space.push(next, cost + goal.estimate(nx, moves.height[i], nz) * COST.sprint * GREED)
    }
  }
  return true
}
