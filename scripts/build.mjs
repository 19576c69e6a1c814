// Usage: node scripts/build.mjs [OUTPUT_FOLDER]
import { resolve } from 'node:path'
import { buildBundle } from './bundling/bundle.ts'

const root = resolve(import.meta.dirname, '..')
await buildBundle(root, resolve(process.argv[2] ?? resolve(root, 'src/golem_mcp/_bundle')))
