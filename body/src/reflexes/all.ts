/** Every reflex that moves the body. */
import { shutDoors } from '../legs/doors.ts'
import { following } from '../legs/follow.ts'
import { bunker } from './bunker.ts'
import { combat, keepGuard } from './combat.ts'
import { fleeToPlayer } from './flee-to-player.ts'
import type { Reflex } from './reflex.ts'
import { refuel } from './refuel.ts'
import { float, swimUp } from './swim.ts'

const REFLEXES: Reflex[] = [swimUp, bunker, fleeToPlayer, combat, refuel, keepGuard, shutDoors, following, float]

/** Highest priority first. */
export const ALL = REFLEXES.toSorted((a, b) => b.priority - a.priority)
