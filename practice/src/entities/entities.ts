import type { Game } from '../game/game.ts'
import { type Box, overlaps } from '../math/geometry.ts'
import type { Entity } from './entity.ts'

/** Ticks between looks at which entities are active, and between the turns of a dormant one. */
export const REVIEW_EVERY = 20

/** Every entity. Only those in active chunks cost anything in a tick. */
export class Entities {
  readonly all = new Map<number, Entity>()
  readonly active = new Set<Entity>()
  private readonly game: Game
  private lastId = 0
  private stale = false

  constructor(game: Game) {
    this.game = game
  }

  nextId(): number {
    return ++this.lastId
  }

  add<T extends Entity>(entity: T): T {
    this.all.set(entity.id, entity)
    if (this.belongs(entity)) this.active.add(entity)
    return entity
  }

  forget(entity: Entity): void {
    this.all.delete(entity.id)
    this.active.delete(entity)
    this.stale ||= entity.type === 'player'
  }

  within(box: Box): Entity[] {
    const found: Entity[] = []
    for (const entity of this.active) {
      const { pos, width } = entity
      if (pos.x + width > box[0] && pos.x - width < box[3] && overlaps(entity.box, box)) found.push(entity)
    }
    return found
  }

  /** Call when the active chunks may have changed, or a command may have changed a far entity. */
  invalidate(): void {
    this.stale = true
  }

  tick(): void {
    const reviewing = this.game.time % REVIEW_EVERY === 0
    this.stale ||= reviewing
    for (const entity of [...this.active])
      if (!entity.removed && entity.type !== 'player' && (reviewing || !entity.dormant)) entity.advance()
  }

  sync(ticked: boolean): void {
    const reviewing = this.stale
    if (reviewing) this.review()
    for (const entity of this.active) if (reviewing || !entity.dormant) entity.tracker.sync(ticked)
  }

  private belongs({ pos, type }: Entity): boolean {
    const [cx, cz] = [Math.floor(pos.x) >> 4, Math.floor(pos.z) >> 4]
    return type === 'player' || (this.game.isActive(cx, cz) && this.game.world.exists(cx, cz))
  }

  private review(): void {
    this.stale = false
    for (const entity of this.all.values()) {
      if (this.belongs(entity)) this.active.add(entity)
      else if (this.active.delete(entity)) entity.park()
    }
  }
}
