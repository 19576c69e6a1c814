import type { Vec3 } from 'vec3'
import { isReplaceable, nameOf, propsOf, type State } from '../data/blocks.ts'
import { stack } from '../data/items.ts'
import { data } from '../data/registry.ts'
import type { Compound } from '../data/tags.ts'
import type { Game } from '../game/game.ts'
import { Entity } from './entity.ts'
import { dropItem } from './item-entity.ts'

export class FallingBlock extends Entity {
  override tracking = { range: 10, interval: 20 }
  private readonly state: State

  constructor(game: Game, pos: Vec3, state: State) {
    super(game, 'falling_block', pos)
    this.state = state
    this.spawnData = state
  }

  override write(): Compound {
    return {
      ...super.write(),
      BlockState: { Name: `minecraft:${nameOf(this.state)}`, Properties: propsOf(this.state) },
    }
  }

  protected tick(): void {
    if (!this.weightless) this.vel.y -= 0.04
    this.move()
    this.vel.scale(0.98)
    if (!this.onGround) return
    const { world, blocks } = this.game
    const name = nameOf(this.state)
    this.remove()
    // It breaks on a torch, a slab or anything else that already has the cell.
    if (isReplaceable(world.at(this.pos))) blocks.set(this.pos.floored(), this.state)
    else if (name in data.itemsByName) dropItem(this.game, this.pos, stack(name), this.random)
  }
}
