/** The `passages` tool: where a walk from here could lead, through cells that have been seen. */
import { SAFE_DROP } from '../legs/costs.ts'
import { Moves } from '../legs/moves.ts'
import type { Stand } from '../legs/planner.ts'
import { footingOf, standOf } from '../legs/walk.ts'
import type { Fields } from '../reply.ts'
import type { Observer } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import { Trait } from '../rules/block-traits.ts'
import { bearing, cellOf, distance, flatDistance, initials, label } from '../rules/geometry.ts'

/** Two exits nearer to each other than this are one. */
const APART = 5
const MOST_PLACES = 6000
const LEADS = { on: 'runs on past', unseen: 'unseen after', door: 'a door after' }

interface Reached extends Stand {
  readonly steps: number
  /** Why the search went no further from here. */
  leads?: 'on' | 'unseen' | 'door'
}

function explore(observer: Observer, radius: number): Reached[] {
  const footing = footingOf(observer)
  const moves = new Moves(footing, SAFE_DROP)
  const start: Reached = { ...standOf(observer, footing), steps: 0 }
  const reached = new Map([[label(start), start]])
  for (const place of reached.values()) {
    if (flatDistance(place, start) >= radius || reached.size > MOST_PLACES) {
      place.leads = 'on'
      continue
    }
    if (place !== start && footing.traitsAt(place.x, place.y, place.z) & Trait.door) {
      place.leads = 'door'
      continue
    }
    moves.from(place.x, place.y, place.z, place.height)
    if (moves.frontier && place !== start) place.leads = 'unseen'
    for (let i = 0; i < moves.count; i++) {
      const [x, y, z] = [moves.x[i], moves.y[i], moves.z[i]]
      const key = `${x},${y},${z}`
      const diving = footing.traitsAt(x, y + 1, z) & Trait.water && y <= place.y
      if (reached.has(key) || diving) continue
      reached.set(key, { x, y, z, height: moves.height[i], steps: place.steps + 1 })
    }
  }
  return [...reached.values()]
}

export async function passages(observer: Observer, { radius }: Args<'passages'>): Promise<Fields> {
  observer.eyes.glance()
  await observer.eyes.survey()
  const places = explore(observer, radius)
  const [start] = places
  const ends = places
    .filter(({ leads }) => leads)
    .sort(
      (a, b) =>
        Number(b.leads === 'door') - Number(a.leads === 'door') || flatDistance(b, start) - flatDistance(a, start),
    )
  const chosen: Reached[] = []
  for (const end of ends) {
    const taken = chosen.some(
      (other) =>
        (bearing(start, other) === bearing(start, end) && other.leads !== 'door') ||
        distance(other, end) < Math.min(APART, end.steps),
    )
    if (!taken) chosen.push(end)
  }
  const exits = chosen
    .sort((a, b) => a.steps - b.steps)
    .map((end) => ({
      dir: bearing(start, end),
      at: cellOf(end),
      steps: end.steps,
      dy: end.y - start.y,
      leads: end.leads,
    }))
  const extreme = (sign: number): Fields | null => {
    const best = places.reduce((a, b) => (sign * (b.y - a.y) > 0 ? b : a))
    return Math.abs(best.y - start.y) < 2 ? null : { dir: bearing(start, best), at: cellOf(best), dy: best.y - start.y }
  }
  const told = exits.map(({ dir, steps, dy, leads }) => {
    const slope = Math.abs(dy) < 2 ? '' : `, ${Math.abs(dy)} ${dy > 0 ? 'up' : 'down'}`
    return `${initials(dir)} ${LEADS[leads ?? 'on']} ${steps}${slope}`
  })
  const everywhere = exits.length >= 7 && exits.every(({ leads }) => leads === 'on')
  const summary = everywhere
    ? 'Open in every direction.'
    : told.length > 0
      ? `${told.join('; ')}.`
      : `No way out on foot has been seen; ${places.length} cells can be walked.`
  return { summary, exits, up: extreme(1), down: extreme(-1) }
}
