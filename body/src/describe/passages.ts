import { type Reached, reachable } from '../legs/reachable.ts'
import { footingOf, standOf } from '../legs/walk.ts'
import type { Fields } from '../reply.ts'
import type { Observer } from '../roles.ts'
import type { Args } from '../routes/tools.generated.ts'
import { bearing, cellOf, distance, flatDistance, initials } from '../rules/geometry.ts'

/** Two exits nearer to each other than this are one. */
const APART = 5
const LEADS = { on: 'runs on past', unseen: 'unseen after', door: 'a door after' }

const nthStep = (place: Reached, n: number): Reached => (place.from && place.steps > n ? nthStep(place.from, n) : place)

export async function passages(observer: Observer, { radius }: Args<'passages'>): Promise<Fields> {
  observer.eyes.glance()
  await observer.eyes.survey()
  const footing = footingOf(observer)
  const places = reachable(footing, standOf(observer, footing), radius)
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
  // From a dead end every exit may begin with the same first steps.
  const firstSteps = new Set(chosen.map((end) => bearing(start, nthStep(end, 2))))
  const lead = chosen.length > 1 && firstSteps.size === 1 ? `Every way starts ${[...firstSteps][0]}. Then ` : ''
  const summary =
    everywhere && !lead
      ? 'Open in every direction.'
      : told.length > 0
        ? `${lead}${told.join('; ')}.`
        : `No way out on foot has been seen; ${places.length} cells can be walked.`
  return { summary, exits, up: extreme(1), down: extreme(-1) }
}
