import { Vec3 } from 'vec3'
import { asNumber, type Compound, short } from '../data/tags.ts'
import type { Game } from '../game/game.ts'
import type { Player } from '../player/player.ts'
import { Entity } from './entity.ts'

const SIZES = [2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1]
const LIFETIME = 6000
const PULL_RANGE = 8

export class ExperienceOrb extends Entity {
  value = 1
  override tracking = { range: 6, interval: 20 }

  constructor(game: Game, pos: Vec3) {
    super(game, 'experience_orb', pos)
  }

  giveTo(player: Player): void {
    this.tracker.send('collect', { collectedEntityId: this.id, collectorEntityId: player.id, pickupItemCount: 1 })
    player.experience.addPoints(this.value)
    this.remove()
  }

  override describe(): void {
    super.describe()
    this.tracker.set('value', 'int', this.value)
  }

  override write(): Compound {
    return { ...super.write(), Value: short(this.value) }
  }

  override read(tag: Compound): void {
    super.read(tag)
    this.value = asNumber(tag.Value)
  }

  protected tick(): void {
    this.vel.y = this.waterDepth > 0.4 ? Math.min(this.vel.y + 0.0005, 0.06) : this.vel.y - 0.03
    const player = this.game.playersNear(this.pos, PULL_RANGE).find(({ alive, present }) => alive && present)
    if (player) {
      const toward = player.pos.offset(0, 0.81, 0).minus(this.pos)
      const pull = (1 - toward.norm() / PULL_RANGE) ** 2 * 0.1
      this.vel.add(toward.normalize().scale(pull))
    }
    this.move()
    const grip = this.onGround ? this.slipperiness * 0.98 : 0.98
    this.vel.set(this.vel.x * grip, this.vel.y * 0.98, this.vel.z * grip)
    if (this.age >= LIFETIME || this.inLava) this.remove()
  }
}

export function dropExperience(game: Game, pos: Vec3, points: number): void {
  for (let left = points; left > 0; ) {
    const orb = new ExperienceOrb(game, pos)
    orb.value = SIZES.find((size) => size <= left) ?? 1
    orb.vel = new Vec3(orb.random.between(-0.2, 0.2), orb.random.between(0, 0.4), orb.random.between(-0.2, 0.2))
    game.entities.add(orb)
    left -= orb.value
  }
}
