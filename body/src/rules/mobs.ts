/** What kind of thing an entity is, under its modern name. */

export type Temper = 'player' | 'hostile' | 'neutral' | 'passive' | 'drop' | 'object'

const NEUTRAL =
  /^(enderman|piglin|zombified_piglin|wolf|bee|iron_golem|polar_bear|(trader_)?llama|panda|dolphin|goat|(zombie_)?nautilus)$/
const HOSTILE = /^(slime|magma_cube|ghast|phantom|shulker|hoglin|ender_dragon)$/
/** The game data gives these no category, or a wrong one. */
const PASSIVE = /^(villager|wandering_trader|bat|strider)$/

const RENAMED: Record<string, string> = {
  zombie_pigman: 'zombified_piglin',
  villager_golem: 'iron_golem',
  snowman: 'snow_golem',
  vindication_illager: 'vindicator',
  evocation_illager: 'evoker',
  illusion_illager: 'illusioner',
  xp_orb: 'experience_orb',
  item_stack: 'item',
  xp_bottle: 'experience_bottle',
  eye_of_ender_signal: 'eye_of_ender',
  fireworks_rocket: 'firework_rocket',
  evocation_fangs: 'evoker_fangs',
  commandblock_minecart: 'command_block_minecart',
  ender_crystal: 'end_crystal',
  'fishing hook': 'fishing_bobber',
}

export function modernMobName(name: string): string {
  const plain = name.toLowerCase()
  return Object.hasOwn(RENAMED, plain) ? RENAMED[plain] : plain
}

/** `category` is the game data's, such as "Hostile mobs". */
export function temperOf(name: string, category: string): Temper {
  if (name === 'player') return 'player'
  if (name === 'item') return 'drop'
  if (NEUTRAL.test(name)) return 'neutral'
  if (PASSIVE.test(name)) return 'passive'
  if (HOSTILE.test(name) || category === 'Hostile mobs') return 'hostile'
  return category === 'Passive mobs' || category === 'NPCs' ? 'passive' : 'object'
}
