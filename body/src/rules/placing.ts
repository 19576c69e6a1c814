/** Which blocks an item becomes when it is placed. */
import type { Blocks } from './blocks.ts'

const PLANTED: Record<string, string> = {
  wheat_seeds: 'wheat',
  beetroot_seeds: 'beetroots',
  melon_seeds: 'melon_stem',
  pumpkin_seeds: 'pumpkin_stem',
  carrot: 'carrots',
  potato: 'potatoes',
  sweet_berries: 'sweet_berry_bush',
  glow_berries: 'cave_vines',
  cocoa_beans: 'cocoa',
  redstone: 'redstone_wire',
  string: 'tripwire',
}

/** Empty for an item that is no block. */
export function blocksPlacedBy(item: string, blocks: Blocks): string[] {
  if (item === 'wheat') return []
  if (Object.hasOwn(PLANTED, item)) return [PLANTED[item]]
  const onWall = item.replace(/(hanging_sign|sign|torch|banner|head|skull|fan)$/, 'wall_$1')
  const grown = item === 'bamboo' ? 'bamboo_sapling' : item.replace(/_powder$/, '')
  return blocks.kinds.has(item) ? [...new Set([item, onWall, grown])].filter((name) => blocks.kinds.has(name)) : []
}
