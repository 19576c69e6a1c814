/** Which sounds are worth waking the pilot for. */
import { seconds } from '../control/clock.ts'
import type { Sound } from '../knowledge/sightings.ts'
import type { Observer } from '../roles.ts'
import type { Alarm } from './conditions.ts'

const OMENS: [RegExp, string][] = [
  [/creeper\.primed/, "a creeper's fuse"],
  [/tnt\.primed/, 'lit TNT'],
  [/\.explode$/, 'an explosion'],
  [/warden|sculk_shrieker\.shriek/, 'a warden or its shrieker'],
  [/lava\.extinguish|lava or fizz/, 'lava or a fizz'],
]

export function alarmOf({ knowledge }: Observer, { name, range, bearing, level, hostile }: Sound): Alarm | undefined {
  const place = [range, bearing === 'here' ? undefined : `to the ${bearing}`, level].filter(Boolean).join(', ')
  const omen = OMENS.find(([pattern]) => pattern.test(name))?.[1]
  if (omen) {
    const severity = range === 'far' || /lava/.test(name) ? 'wake' : 'urgent'
    return { kind: 'hear', key: `${omen} ${severity}`, severity, msg: `Heard ${omen}: ${place}.` }
  }
  const mob = /^entity\.(\w+)\./.exec(name)?.[1]
  const perceived = knowledge.sightings.now.some((sighting) => sighting.name === mob)
  if (
    !hostile ||
    !mob ||
    perceived ||
    range === 'far' ||
    /\.(death|hurt)$|^entity\.(generic|hostile|arrow)\./.test(name)
  )
    return undefined
  return { kind: 'hear', key: mob, severity: 'wake', msg: `Heard an unseen ${mob}: ${place}.`, absence: seconds(60) }
}
