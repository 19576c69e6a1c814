/** Every reflex that moves the body. */
import { shutDoors } from '../legs/doors.ts'
import { following } from '../legs/follow.ts'
import type { Reflex } from './reflex.ts'
import { float, swimUp } from './swim.ts'

const REFLEXES: Reflex[] = [swimUp, shutDoors, following, float]

/** Highest priority first. */
export const ALL = REFLEXES.toSorted((a, b) => b.priority - a.priority)
