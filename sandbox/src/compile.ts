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
