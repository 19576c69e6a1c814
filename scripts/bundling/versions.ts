import { createRequire } from 'node:module'
import { OLDEST } from '../../body/src/game/joining/version.ts'

const require = createRequire(import.meta.url)

interface Release {
  minecraftVersion: string
  version: number
}

/** The protocol number of each release that the body joins, oldest first, so that `doctor` can judge a server. */
export function gameVersions(): [name: string, protocol: number][] {
  const { latestSupportedVersion } = require('mineflayer/lib/version.js')
  const known: Release[] = require('minecraft-data').versions.pc
  const releases = known.filter(({ minecraftVersion }) => /^[\d.]+$/.test(minecraftVersion)).reverse()
  const place = (name: string) => releases.findIndex(({ minecraftVersion }) => minecraftVersion === name)
  return releases
    .slice(place(OLDEST), place(latestSupportedVersion) + 1)
    .map(({ minecraftVersion, version }) => [minecraftVersion, version])
}
