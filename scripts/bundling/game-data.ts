/**
 * Keeps minecraft-data out of the bundles. Inlined, every version's tables would be parsed at each start, at a cost of
 * hundreds of megabytes. Instead each Java table is a compressed file that both programs unpack on first use.
 */
import { existsSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, constants } from 'node:zlib'
import type { Plugin } from 'esbuild'
import { writeIfChanged } from './files.ts'

const compress = promisify(brotliCompress)

/** Beyond this, compression takes several times as long for a few percent. */
const QUALITY = 5

const UNPACKER = 'unpack-game-data'
const UNPACKER_SOURCE = `
  const { readFileSync } = require('node:fs')
  const { join } = require('node:path')
  const { brotliDecompressSync } = require('node:zlib')
  module.exports = (name) => JSON.parse(brotliDecompressSync(readFileSync(join(__dirname, 'data', name))))
`

export function packedGameData(root: string, outdir: string): Plugin {
  const library = join(root, 'node_modules', 'minecraft-data')
  const tables = join(library, 'minecraft-data', 'data')
  const { version } = JSON.parse(readFileSync(join(library, 'package.json'), 'utf8')) as { version: string }
  const cache = join(root, 'node_modules', '.cache', `minecraft-data-${version}-brotli-${QUALITY}`)

  async function pack(table: string, name: string): Promise<void> {
    const cached = join(cache, name)
    if (!existsSync(cached)) {
      const compact = JSON.stringify(JSON.parse(readFileSync(table, 'utf8')))
      writeIfChanged(cached, await compress(compact, { params: { [constants.BROTLI_PARAM_QUALITY]: QUALITY } }))
    }
    writeIfChanged(join(outdir, 'data', name), readFileSync(cached))
  }

  return {
    name: 'packed-game-data',
    setup(build) {
      build.onResolve({ filter: new RegExp(`^${UNPACKER}$`) }, ({ path }) => ({ path, namespace: UNPACKER }))
      build.onLoad({ filter: /./, namespace: UNPACKER }, () => ({ contents: UNPACKER_SOURCE }))
      build.onLoad({ filter: /minecraft-data[\\/]data[\\/].*\.json$/ }, async ({ path }) => {
        const [edition, release, table] = relative(tables, path).split(sep)
        if (edition === '..') throw new Error(`${path} belongs to a second copy of minecraft-data. Run npm dedupe.`)
        // The library reads both editions' small common tables as it loads.
        if (release === 'common') return undefined
        if (edition !== 'pc') return { contents: `throw new Error('Only Java Edition data is bundled')` }
        const name = `${release}-${table}.br`
        await pack(path, name)
        return { contents: `module.exports = require('${UNPACKER}')(${JSON.stringify(name)})` }
      })
    },
  }
}
