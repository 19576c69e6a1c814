/** Bundles the watch page, so that it loads nothing from elsewhere. As a script, it builds the page alone. */
import { join, resolve } from 'node:path'
import { build, type Metafile } from 'esbuild'
import { writeIfChanged } from './files.ts'

const ENTRIES = [
  'src/main.ts',
  'style.css',
  'index.html',
  'icon.svg',
  'skin.png',
  'src/overlay.ts',
  'overlay.css',
  'overlay.html',
]

export async function buildPage(root: string, outdir: string): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((entry) => `page/${entry}`),
    entryNames: '[name]',
    outdir: join(outdir, 'page'),
    loader: { '.html': 'copy', '.svg': 'copy', '.png': 'copy' },
    bundle: true,
    format: 'esm',
    // OBS 30 has this Chromium.
    target: ['chrome103', 'firefox115', 'safari16.4'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
  })
  for (const file of outputFiles) writeIfChanged(file.path, file.contents)
  return metafile
}

if (process.argv[1] === import.meta.filename) {
  const root = resolve(import.meta.dirname, '../..')
  await buildPage(root, join(root, 'src/golem_mcp/_bundle'))
}
