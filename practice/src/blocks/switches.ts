/** Doors, gates, trapdoors, levers and buttons. There is no wire: a switch works what it or its block touches. */
import type { Vec3 } from 'vec3'
import { facingOf, flag, isFullCube, named, nameOf, withProps } from '../data/blocks.ts'
import type { Game } from '../game/game.ts'
import { centre, FACES, opposite, sideOfYaw, step } from '../math/geometry.ts'
import type { Player } from '../player/player.ts'
import { attachedTo, partnerSide } from './support.ts'

export const isButton = named(/_button$/)
const isSwitch = named(/_button$|^lever$/)
const swings = named(/door$|_fence_gate$/)

function setOpen(game: Game, pos: Vec3, open: boolean, except?: Player): void {
  const state = game.world.at(pos)
  if (flag(state, 'open') === open) return
  const name = nameOf(state)
  const material = /iron|copper/.exec(name)?.[0] ?? 'wooden'
  const kind = name.endsWith('_gate') ? 'fence_gate' : `${material}_${name.slice(name.lastIndexOf('_') + 1)}`
  game.blocks.set(pos, withProps(state, { open }))
  game.sound(centre(pos), { name: `block.${kind}.${open ? 'open' : 'close'}`, category: 'block', except })
}

function isPowered({ world }: Game, pos: Vec3): boolean {
  const isOn = (at: Vec3) => isSwitch(world.at(at)) && flag(world.at(at), 'powered')
  const carriesSwitch = (at: Vec3) =>
    isFullCube(world.at(at)) &&
    FACES.some((face) => isOn(step(at, face)) && attachedTo(world.at(step(at, face))) === opposite(face))
  return FACES.some((face) => isOn(step(pos, face)) || carriesSwitch(step(pos, face)))
}

export function setPowered(game: Game, pos: Vec3, powered: boolean, except?: Player): void {
  const { world, blocks } = game
  const state = world.at(pos)
  const button = `${nameOf(state).includes('stone') ? 'stone' : 'wooden'}_button.click_${powered ? 'on' : 'off'}`
  blocks.set(pos, withProps(state, { powered }))
  if (isButton(state)) game.sound(centre(pos), { name: `block.${button}`, category: 'block', except })
  else
    game.sound(centre(pos), { name: 'block.lever.click', category: 'block', volume: 0.3, pitch: powered ? 0.6 : 0.5 })
  for (const at of [pos, step(pos, attachedTo(state))].flatMap((from) => FACES.map((face) => step(from, face)))) {
    const worked = world.at(at)
    const partner = partnerSide(worked)
    const on = isPowered(game, at) || (partner !== undefined && isPowered(game, step(at, partner)))
    if (nameOf(worked) === 'redstone_lamp') blocks.set(at, withProps(worked, { lit: on }))
    else if (swings(worked) && blocks.set(at, withProps(worked, { powered: on }))) setOpen(game, at, on)
  }
}

/** Returns whether the block is one that a hand can work. */
export function workByHand(player: Player, pos: Vec3): boolean {
  const { game } = player
  const state = game.world.at(pos)
  const name = nameOf(state)
  if (name === 'lever') setPowered(game, pos, !flag(state, 'powered'))
  else if (isButton(state)) {
    if (!flag(state, 'powered')) setPowered(game, pos, true, player)
    game.blocks.schedule(pos, name.includes('stone') ? 20 : 30)
  } else if (swings(state) && !name.startsWith('iron_')) {
    const facing = sideOfYaw(player.yaw)
    // A gate opens away from whoever opens it.
    if (name.endsWith('_gate') && !flag(state, 'open') && facingOf(state) === opposite(facing))
      game.blocks.set(pos, withProps(state, { facing }))
    setOpen(game, pos, !flag(state, 'open'), player)
  } else return false
  return true
}
