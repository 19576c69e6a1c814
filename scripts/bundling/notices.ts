/** The licence notices of every npm package that has code or data in a bundle. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Metafile } from 'esbuild'

type Person = string | { name: string }

interface Manifest {
  name: string
  version: string
  license?: string | { type: string }
  licenses?: { type: string }[]
  author?: Person
  contributors?: Person[]
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i
const README_SECTION = /^#+ *licen[cs]e.*\n([\s\S]*?)(?=^#|(?![\s\S]))/im
const RULE = `\n\n${'='.repeat(80)}\n\n`

export function notices(root: string, metafile: Metafile): string {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []))
  const entries = new Set([...folders].map((folder) => notice(join(root, folder))))
  const heading = 'The bundles and data/ contain the following packages, each under its own licence.'
  const licence = readFileSync(join(root, 'LICENSE'), 'utf8')
  const terms = licence.slice(licence.indexOf('Permission is hereby granted'))
  const mit = `The MIT licence, for the packages above that name it but carry no copy:\n\n${terms}`
  return [heading, ...[...entries].sort(), mit].join(RULE)
}

function notice(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim()
  const manifest = JSON.parse(read('package.json')) as Manifest
  const files = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []))
  const texts = files.filter((name) => NOTICE_FILE.test(name)).map(read)
  const licence = licenceOf(manifest)
  if (texts.length === 0) {
    if (!licence) throw new Error(`${manifest.name} states no licence, so it cannot be bundled.`)
    const readme = files.find((name) => /^readme/i.test(name))
    const section = readme && README_SECTION.exec(read(readme))?.[1]?.trim()
    texts.push(`The package has no licence file. Its authors: ${authorsOf(manifest)}.`)
    if (section) texts.push(`From its README:\n\n${section}`)
  }
  return [`${manifest.name} ${manifest.version} (${licence ?? 'see below'})`, ...texts].join('\n\n')
}

function licenceOf({ license, licenses }: Manifest): string | undefined {
  return typeof license === 'string' ? license : (license?.type ?? licenses?.map(({ type }) => type).join(' OR '))
}

function authorsOf({ name, author, contributors = [] }: Manifest): string {
  const people = [author ?? [], contributors]
    .flat()
    .map((person) => (typeof person === 'string' ? person : person.name))
  return people.filter(Boolean).join(', ') || `the ${name} contributors`
}
