import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

const COMPUTED_REQUIRE = /require\(`(.*BitArray)\$\{noSpan \? 'NoSpan' : ''\}`\)/

/** prismarine-provider-anvil computes one module's name at run time, where a bundler cannot follow. This spells it out. */
export const anvilBitArrays: Plugin = {
  name: 'anvil-bit-arrays',
  setup(build) {
    build.onLoad({ filter: /prismarine-provider-anvil[\\/]src[\\/]1\.14[\\/]chunk\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(COMPUTED_REQUIRE, "noSpan ? require('$1NoSpan') : require('$1')"),
    }))
  },
}
