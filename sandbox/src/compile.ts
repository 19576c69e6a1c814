/** TypeScript to JavaScript. Types become blanks, so every line keeps its number. */
import { stripTypeScriptTypes } from 'node:module'
import { DRAFT, type Failed, lineIn } from './messages.ts'

export function compile(source: string): string | Failed {
  try {
    // Nothing here runs the draft: it is only parsed.
    return stripTypeScriptTypes(source, { sourceUrl: DRAFT })
  } catch (error) {
    const { message, stack } = error as Error
    return { type: 'failed', reason: 'syntax-error', error: String(message).slice(0, 300), line: lineIn(stack) }
  }
}

/** The parser is loaded, and each of its functions compiled, at first use. */
export function warmUp(): void {
  compile(`/** A draft. */
    interface Args { count?: number }
    export default function ({ count = 1 }: Args) {
      for (let n = 0; n < count; n++) if (!golem.state().ok) throw new Error(\`\${n}\`)
      const names: string[] = ['a'].map((name) => name)
      return { names }
    }`)
}
