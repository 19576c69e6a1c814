/** Game data in the shape of the game's own tags. Summoning, `data get` and the save file all share it. */

/** A number of any type but int, with the letter that marks the type in text. */
export class Typed {
  readonly value: number
  readonly suffix: string

  constructor(value: number, suffix: string) {
    this.value = value
    this.suffix = suffix
  }
}

export type Tag = string | number | Typed | Tag[] | Compound
export interface Compound {
  [key: string]: Tag | undefined
}

export const byte = (value: number | boolean) => new Typed(Number(value), 'b')
export const short = (value: number) => new Typed(value, 's')
export const float = (value: number) => new Typed(value, 'f')
export const double = (value: number) => new Typed(value, 'd')

export function isCompound(tag: Tag | undefined): tag is Compound {
  return typeof tag === 'object' && !Array.isArray(tag) && !(tag instanceof Typed)
}

export function asNumber(tag: Tag | undefined, fallback = 0): number {
  if (typeof tag === 'number') return tag
  return tag instanceof Typed ? tag.value : fallback
}

export const asFlag = (tag: Tag | undefined): boolean => asNumber(tag) !== 0
export const asList = (tag: Tag | undefined): Tag[] => (Array.isArray(tag) ? tag : [])
export const asNumbers = (tag: Tag | undefined): number[] => asList(tag).map((entry) => asNumber(entry))
export const asCompound = (tag: Tag | undefined): Compound => (isCompound(tag) ? tag : {})
export const asString = (tag: Tag | undefined): string => (typeof tag === 'string' ? tag : '')

/** The words of a text component, without its style. */
export function asText(tag: Tag | undefined): string {
  if (Array.isArray(tag)) return tag.map(asText).join('')
  return isCompound(tag) ? asString(tag.text) + asText(tag.extra) : asString(tag)
}

/** Java prints a whole floating-point number with `.0`, and a float with the fewest digits that identify it. */
export function decimal(value: number, single = false): string {
  let shown = value
  for (let digits = 9; single && digits > 0; digits--) {
    const rounded = Number(Math.fround(value).toPrecision(digits))
    if (Math.fround(rounded) === Math.fround(value)) shown = rounded
  }
  return Number.isInteger(shown) ? shown.toFixed(1) : String(shown)
}

const quote = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`

export function printTag(tag: Tag): string {
  if (typeof tag === 'string') return quote(tag)
  if (typeof tag === 'number') return String(tag)
  if (tag instanceof Typed)
    return ('fd'.includes(tag.suffix) ? decimal(tag.value, tag.suffix === 'f') : tag.value) + tag.suffix
  if (Array.isArray(tag)) return `[${tag.map(printTag).join(', ')}]`
  const entries = Object.entries(tag).flatMap(([key, value]) =>
    value === undefined ? [] : `${/^[\w.+-]+$/.test(key) ? key : quote(key)}: ${printTag(value)}`,
  )
  return `{${entries.join(', ')}}`
}

/** Whether `tag` holds everything in `pattern`, as selectors and block tests ask. */
export function tagMatches(tag: Tag | undefined, pattern: Tag | undefined): boolean {
  if (Array.isArray(pattern)) {
    if (!Array.isArray(tag)) return false
    if (pattern.length === 0) return tag.length === 0
    return pattern.every((wanted) => tag.some((entry) => tagMatches(entry, wanted)))
  }
  if (isCompound(pattern))
    return isCompound(tag) && Object.entries(pattern).every(([key, wanted]) => tagMatches(tag[key], wanted))
  return tag !== undefined && pattern !== undefined && printTag(tag) === printTag(pattern)
}
