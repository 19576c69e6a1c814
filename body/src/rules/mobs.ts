/** What kind of thing an entity is, under its modern name. */

export type Temper = 'player' | 'hostile' | 'neutral' | 'passive' | 'drop' | 'object'

const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/))

const NEUTRAL =
  /^(enderman|piglin|zombified_piglin|wolf|bee|iron_golem|polar_bear|(trader_)?llama|panda|dolphin|goat|(zombie_)?nautilus)$/
/** By name, because the game data's categories are missing on 1.17 and 1.18 and call cows hostile on 1.14. */
const HOSTILE = names(`
  blaze bogged breeze cave_spider creaking creeper drowned elder_guardian endermite ender_dragon evoker ghast giant
  guardian hoglin husk illusioner magma_cube parched phantom piglin_brute pillager ravager shulker silverfish
  skeleton slime spider stray vex vindicator warden witch wither wither_skeleton zoglin zombie zombie_villager
`)
const PASSIVE = names(`
  allay armadillo axolotl bat camel camel_husk cat chicken cod copper_golem cow donkey fox frog glow_squid
  happy_ghast horse mooshroom mule ocelot parrot pig pufferfish rabbit salmon sheep skeleton_horse sniffer
  snow_golem squid strider tadpole tropical_fish turtle villager wandering_trader zombie_horse
`)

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

export function temperOf(name: string): Temper {
  if (name === 'player') return 'player'
  if (name === 'item') return 'drop'
  if (NEUTRAL.test(name)) return 'neutral'
  return HOSTILE.has(name) ? 'hostile' : PASSIVE.has(name) ? 'passive' : 'object'
}
