import { type Compound, type Tag, Typed } from '../data/tags.ts'
import { plain, type Text, tr } from '../data/text.ts'

const MAX_DEPTH = 64

/** A refusal. A mistake of syntax also shows where in the command it lies. */
export class CommandError extends Error {
  readonly lines: Text[]

  constructor(...lines: Text[]) {
    super(lines.map(plain).join(' '))
    this.lines = lines
  }
}

export function refuse(key: string, ...parts: (Text | number)[]): never {
  throw new CommandError(tr(key, ...parts))
}

/** A cursor over a command, or over tags in their text form. */
export class Reader {
  readonly text: string
  cursor = 0

  constructor(text: string) {
    this.text = text
  }

  /** Whether another argument follows. */
  get more(): boolean {
    return this.cursor < this.text.length
  }

  fail(key: string, ...parts: (Text | number)[]): never {
    const shown = (this.cursor > 10 ? '...' : '') + this.text.slice(Math.max(0, this.cursor - 10))
    throw new CommandError(tr(key, ...parts), shown + plain(tr('command.context.here')))
  }

  failAt(cursor: number, key: string, ...parts: (Text | number)[]): never {
    this.cursor = cursor
    return this.fail(key, ...parts)
  }

  /** Consumes and returns what a sticky pattern matches here. */
  match(pattern: RegExp): string {
    pattern.lastIndex = this.cursor
    const found = pattern.exec(this.text)?.[0] ?? ''
    this.cursor += found.length
    return found
  }

  peek(): string {
    return this.text[this.cursor] ?? ''
  }

  skip(literal: string): boolean {
    if (!this.text.startsWith(literal, this.cursor)) return false
    this.cursor += literal.length
    return true
  }

  expect(literal: string): void {
    this.match(/\s*/y)
    if (!this.skip(literal)) this.fail('parsing.expected', literal)
    this.match(/\s*/y)
  }

  /** Moves to the start of the next argument, which must be there. */
  next(): this {
    if (this.cursor > 0 && this.more && !this.skip(' ')) this.fail('command.expected.separator')
    if (!this.more) this.fail('command.unknown.command')
    return this
  }

  /** Every command calls this before it changes anything. */
  end(): void {
    if (this.more) this.next().fail('command.unknown.argument')
  }

  word(): string {
    return this.next().match(/\S*/y)
  }

  rest(): string {
    return this.next().match(/.*/sy)
  }

  oneOf<T extends string>(...options: readonly T[]): T {
    const word = this.word()
    if (!options.includes(word as T)) this.failAt(this.cursor - word.length, 'command.unknown.argument')
    return word as T
  }

  /** Consumes the next argument if it is this word. */
  accept(word: string): boolean {
    return `${this.text} `.startsWith(` ${word} `, this.cursor) && this.skip(` ${word}`)
  }

  /** A number at the cursor, which need not be the start of an argument. */
  numberHere(kind: 'int' | 'double' | 'float'): number {
    const start = this.cursor
    const digits = this.match(/[-.\d]*/y)
    if (!digits) this.fail(`parsing.${kind}.expected`)
    const value = Number(digits)
    const valid = kind === 'int' ? /^-?\d+$/.test(digits) && value === (value | 0) : Number.isFinite(value)
    return valid ? value : this.failAt(start, `parsing.${kind}.invalid`, digits)
  }

  int(min = -Infinity, max = Infinity): number {
    return this.bounded('int', min, max)
  }

  float(min = -Infinity, max = Infinity): number {
    return this.bounded('float', min, max)
  }

  bool(): boolean {
    const word = this.word()
    if (word !== 'true' && word !== 'false') this.failAt(this.cursor - word.length, 'parsing.bool.invalid', word)
    return word === 'true'
  }

  /** A namespaced id, without the game's own namespace. */
  id(): string {
    return this.match(/[a-z0-9_:./-]*/y).replace(/^minecraft:/, '')
  }

  /** A quoted string, or a bare one. */
  string(): string {
    if (!/["']/.test(this.peek())) return this.match(/[\w.+-]*/y)
    const quoted = this.match(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy)
    if (!quoted) this.fail('parsing.quote.expected.end')
    return quoted.slice(1, -1).replace(/\\(.)/gs, (_, escaped) => (escaped === 'n' ? '\n' : escaped))
  }

  /** Reads the comma-separated entries between two brackets. */
  entries(open: string, close: string, readEntry: () => void): void {
    this.expect(open)
    while (!this.skip(close)) {
      readEntry()
      this.match(/\s*/y)
      if (this.peek() !== close) this.expect(this.more ? ',' : close)
    }
  }

  compound(depth = 0): Compound {
    const pairs: [string, Tag][] = []
    this.entries('{', '}', () => {
      const key = this.string() || this.fail('argument.nbt.expected.key')
      this.expect(':')
      pairs.push([key, this.tag(depth + 1)])
    })
    return Object.fromEntries(pairs)
  }

  tag(depth = 0): Tag {
    if (depth > MAX_DEPTH) this.fail('argument.nbt.expected.value')
    if (this.peek() === '{') return this.compound(depth)
    if (this.peek() === '[') {
      const list: Tag[] = []
      this.entries('[', ']', () => {
        this.match(/[BIL];\s*/y)
        list.push(this.tag(depth + 1))
      })
      return list
    }
    if (/["']/.test(this.peek())) return this.string()
    const word = this.string() || this.fail('argument.nbt.expected.value')
    if (word === 'true' || word === 'false') return new Typed(Number(word === 'true'), 'b')
    const [, digits, suffix] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([bslfd]?)$/i.exec(word) ?? []
    if (digits === undefined || !Number.isFinite(Number(digits))) return word
    if (!suffix && /^[-+]?\d+$/.test(digits)) return Number(digits) | 0
    return new Typed(Number(digits), suffix.toLowerCase().replace('l', 'L') || 'd')
  }

  private bounded(kind: 'int' | 'float', min: number, max: number): number {
    const start = this.next().cursor
    const value = this.numberHere(kind)
    const key = kind === 'int' ? 'argument.integer' : 'argument.float'
    if (value < min) this.failAt(start, `${key}.low`, min, value)
    if (value > max) this.failAt(start, `${key}.big`, max, value)
    return value
  }
}
