/** QuickJS's loader asks for its own address, which a CommonJS bundle spells differently. */
import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

const OWN_URL = 'require("node:url").pathToFileURL(__filename).href'

export const quickJsAddress: Plugin = {
  name: 'quickjs-address',
  setup(build) {
    build.onLoad({ filter: /quickjs-singlefile.*emscripten-module.*\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', OWN_URL),
    }))
  },
}
