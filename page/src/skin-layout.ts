/** Where each part of a player lies on a standard 64x64 skin. */

export interface SkinPart {
  /** Width, height and depth in pixels. */
  readonly size: readonly [number, number, number]
  /** The top left of its net. */
  readonly at: readonly [number, number]
}

export const SKIN = {
  head: { size: [8, 8, 8], at: [0, 0] },
  body: { size: [8, 12, 4], at: [16, 16] },
  rightArm: { size: [4, 12, 4], at: [40, 16] },
  leftArm: { size: [4, 12, 4], at: [32, 48] },
  rightLeg: { size: [4, 12, 4], at: [0, 16] },
  leftLeg: { size: [4, 12, 4], at: [16, 48] },
} satisfies Record<string, SkinPart>

export type Side = 'left' | 'right' | 'top' | 'bottom' | 'front' | 'back'
type Rectangle = [x: number, y: number, width: number, height: number]

/** In the order of a three.js box's faces, for a figure that faces +z. */
export function sidesOf({ size: [w, h, d], at: [u, v] }: SkinPart): Record<Side, Rectangle> {
  return {
    left: [u + d + w, v + d, d, h],
    right: [u, v + d, d, h],
    top: [u + d, v, w, d],
    bottom: [u + d + w, v, w, d],
    front: [u + d, v + d, w, h],
    back: [u + 2 * d + w, v + d, w, h],
  }
}
