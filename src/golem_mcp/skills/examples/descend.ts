/**
 * Dig a staircase down to height `y`, turning aside from liquid and caves. Marks its top as the waypoint stair_top.
 * args: y, dir. expect: "y <= $y; health >= 10"
 */
interface Args {
  y: number
  dir?: Cardinal
}

const COMPASS: Cardinal[] = ['north', 'east', 'south', 'west']
const OBSTACLES = ['liquid', 'opening', 'falling', 'in-the-way', 'protected']
const LONGEST_FLIGHT = 24

export default function ({ y, dir = 'north' }: Args) {
  if (typeof y !== 'number') throw new Error('Give y, the height to descend to.')
  const height = () => Math.floor(golem.state().pos.y)
  golem.waypoint({ name: 'stair_top', ...golem.state().pos })

  let heading = COMPASS.indexOf(dir)
  let turnsInPlace = 0
  for (let from = height(); from > y; from = height()) {
    const flight = golem.try.dig_stair({ dir: COMPASS[heading], up: false, steps: Math.min(from - y, LONGEST_FLIGHT) })
    const stopped = flight.stopped ?? flight.reason
    if (!stopped) continue
    turnsInPlace = height() < from ? 1 : turnsInPlace + 1
    if (!OBSTACLES.includes(stopped) || turnsInPlace > 3) throw new Error(flight.hint ?? flight.error)
    // First right, then left: the way back is the stair itself.
    heading = (heading + (turnsInPlace === 2 ? 2 : 1)) % 4
    golem.log(`${stopped} at y ${height()}; turning ${COMPASS[heading]}`)
  }
  return { y: height() }
}
