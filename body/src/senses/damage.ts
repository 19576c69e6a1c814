/** Who or what hurt the body, and the blows that it sees land on others. */
import type { Clock } from '../control/clock.ts'
import { soundNames } from '../game/fixes/sound-names.ts'
import type { Game } from '../game/game.ts'
import { type Packet, wireOf } from '../game/packets.ts'
import type { Knowledge } from '../knowledge/knowledge.ts'
import type { Sighting } from '../knowledge/sightings.ts'
import { distance, vec } from '../rules/geometry.ts'
import type { Rules } from '../rules/rules.ts'
import { watchArchers } from './archers.ts'
import type { BodyEyes } from './eyes.ts'

/** Game versions without damage events name no attacker either. */
const BLAME_RADIUS = 4
/** The new health follows its damage event within this many ticks. */
const PAIRING_TICKS = 3
/** A blow on the shield came from a mob this near, or else from an archer. */
const ARMS_LENGTH = 3.5
const Status = { hurt: 2, dead: 3, blocked: 29 }

/** Start it before anything else that listens for health, so that those find the hit recorded. */
export function startDamage({ bot }: Game, rules: Rules, eyes: BodyEyes, knowledge: Knowledge, clock: Clock): void {
  const wire = wireOf(bot)
  const named = 'packet_damage_event' in (bot.registry as Packet).protocol.play.toClient.types
  const blameRadius = named ? rules.era.blameRadius : BLAME_RADIUS
  const archer = watchArchers(bot, clock)
  let types: string[] = []
  let health: number | undefined

  const perceived = (id: number): Sighting | undefined => knowledge.sightings.byId(id)
  const hostileNear = (victim: Pick<Sighting, 'pos'>): Sighting | undefined => {
    const { x, y, z } = victim.pos
    const gap = ({ pos }: Sighting): number => Math.hypot(pos.x - x, pos.y - y, pos.z - z)
    return knowledge.sightings.now
      .filter((other) => other.temper === 'hostile' && other !== victim && gap(other) <= blameRadius)
      .sort((a, b) => gap(a) - gap(b))[0]
  }

  function feel(type: string | undefined, causeId: number, lost: number): void {
    if (!knowledge.seen) return
    eyes.watch()
    const cause = causeId === bot.entity.id ? undefined : eyes.creatures.attacker(causeId)
    const mob =
      cause ?? hostileNear({ pos: bot.entity.position }) ?? (named ? undefined : eyes.creatures.attacker(archer()))
    const attacker = mob && { id: mob.id, name: mob.name, temper: mob.temper }
    knowledge.wounds.feel({ tick: clock.now, lost, type, attacker })
    if (mob && mob.temper !== 'player' && mob.temper !== 'object')
      knowledge.wounds.grudges.set(mob.id, { tick: clock.now, mob })
  }

  /** The server sends no damage for a blow that the shield stops whole, so nothing names the attacker. */
  function parry(): void {
    const { all } = knowledge.threats
    const striker = all.find(({ present, mob, menace }) => present && menace !== 'creeper' && mob.dist <= ARMS_LENGTH)
    const mob = (striker ?? all.find(({ cause, menace, present }) => present && cause && menace === 'archer'))?.mob
    if (mob) knowledge.wounds.grudges.set(mob.id, { tick: clock.now, mob })
  }

  function witness(victimId: number, causeId: number): void {
    const victim = perceived(victimId) ?? knowledge.wounds.grudges.get(victimId)?.mob
    if (!victim) return
    const nobody = causeId < 0 && blameRadius === 0 ? 'world' : undefined
    const by = causeId === bot.entity.id ? 'self' : (nobody ?? (perceived(causeId) ?? hostileNear(victim))?.id)
    knowledge.wounds.witness({ tick: clock.now, victim, by })
  }

  wire.on('registry_data', ({ id, entries, codec }) => {
    if (id === 'minecraft:damage_type') types = entries.map(({ key }: Packet) => key)
    for (const entry of codec?.value['minecraft:damage_type']?.value.value.value.value ?? [])
      types[entry.id.value] = entry.name.value
  })
  // Both ids are sent plus one, and 0 means none.
  wire.on('damage_event', ({ entityId, sourceTypeId, sourceCauseId }) => {
    if (entityId !== bot.entity.id) witness(entityId, sourceCauseId - 1)
    else feel(types[sourceTypeId]?.replace('minecraft:', ''), sourceCauseId - 1, 0)
  })
  // From 1.21.5 a sound takes the place of the status.
  const shieldSound = soundNames(rules.registry).indexOf('item.shield.block')
  wire.on('sound_effect', ({ sound, x, y, z }) => {
    if (sound?.soundId === shieldSound && distance(vec(x / 8, y / 8, z / 8), bot.entity.position) < 0.8) parry()
  })
  wire.on('entity_status', ({ entityId, entityStatus }) => {
    if (entityStatus === Status.blocked && entityId === bot.entity.id) parry()
    if (entityStatus === Status.hurt) witness(entityId, -1)
    if (entityStatus !== Status.dead) return
    if (perceived(entityId) || knowledge.wounds.grudges.has(entityId)) knowledge.wounds.fall(entityId)
  })
  bot.on('health', () => {
    const lost = (health ?? bot.health) - bot.health
    health = bot.health
    const { latest, grudges } = knowledge.wounds
    if (lost > 0 && latest?.lost === 0 && clock.now - latest.tick <= PAIRING_TICKS) latest.lost = lost
    else if (lost > 0) feel(undefined, -1, lost)
    if (health <= 0) grudges.clear()
  })
}
