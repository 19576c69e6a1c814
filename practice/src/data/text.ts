import nbt from 'prismarine-nbt'
import { data, lookUp } from './registry.ts'

/** A chat component: literal text, or a key of the game's language file with its arguments. */
export type Text = string | { translate: string; with: Text[] }

export function tr(translate: string, ...parts: (Text | number)[]): Text {
  return { translate, with: parts.map((part) => (typeof part === 'number' ? String(part) : part)) }
}

export function plain(text: Text): string {
  if (typeof text === 'string') return text
  let next = 0
  const pattern = lookUp(data.language, text.translate) ?? text.translate
  return pattern.replace(/%(?:(\d+)\$)?s/g, (_, place) => plain(text.with[place ? place - 1 : next++] ?? ''))
}

function fields(text: Text): object {
  if (typeof text === 'string') return { text: nbt.string(text) }
  const translate = nbt.string(text.translate)
  if (text.with.length === 0) return { translate }
  return { translate, with: { type: 'list', value: { type: 'compound', value: text.with.map(fields) } } }
}

export function textNbt(text: Text): object {
  return typeof text === 'string' ? nbt.string(text) : { type: 'compound', value: fields(text) }
}
