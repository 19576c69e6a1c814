/** From 1.21.9 velocity arrives in blocks per tick, and mineflayer still divides it by 8000, so knockback is lost. */
import type { Bot } from 'mineflayer'
import { atLeast, type Registry } from '../../rules/registry.ts'
import { wireOf } from '../packets.ts'

export function fixVelocityScale(bot: Bot): void {
  if (!atLeast(bot.registry as unknown as Registry, '1.21.9')) return
  for (const name of ['entity_velocity', 'spawn_entity']) {
    wireOf(bot).on(name, ({ entityId, velocity }) => {
      bot.entities[entityId]?.velocity.set(velocity.x, velocity.y, velocity.z)
    })
  }
}
