/** The draft inside QuickJS. Its one way out is `ask`, which takes text and gives text. */
import { constants, setPriority } from 'node:os'
import variant from '@jitl/quickjs-singlefile-mjs-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core'
import { DRAFT, endlessLoop, type Failed, lineIn, type Message, type Order, processorSeconds } from './messages.ts'
import type { Post } from './post.ts'
import { PRELUDE } from './prelude.ts'

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object }

const MEMORY_MB = 64
const PAGES_PER_MB = 16
const STACK_BYTES = 256 * 1024
/** A draft that computes for this long gives way to every other process from then on. */
const GREEDY_SECONDS = 0.25
/** Escaped into a message, it still fits the longest line that Python reads. */
const LONGEST_REQUEST = 8000
const LONGEST_ERROR = 500

const failed = (reason: string, error: string, line?: number): Failed => ({ type: 'failed', reason, error, line })

class Run {
  private readonly vm: QuickJSContext
  private readonly post: Post
  private readonly order: Order
  private thinkingSince = processorSeconds()
  private importLine: number | undefined
  private yielded = false
  private overran = false

  constructor(vm: QuickJSContext, post: Post, order: Order) {
    this.order = order
    this.vm = vm
    this.post = post
    vm.runtime.setMaxStackSize(STACK_BYTES)
    vm.runtime.setInterruptHandler(() => this.shouldInterrupt())
  }

  /** The process ends with the run, so only the handles made for each request are ever freed. */
  outcome(prelude: QuickJSHandle): Message {
    const { source, args, tools } = this.order
    const { vm } = this
    vm.runtime.setModuleLoader((name) => {
      this.importLine =
        source.split('\n').findIndex((text) => /\b(import|from)\b/.test(text) && text.includes(name)) + 1
      return { error: new Error(`A draft cannot import "${name}". It has the globals golem, args and console.`) }
    })
    const ask = vm.newFunction('ask', (body, stack) => vm.newString(this.ask(vm.getString(body), vm.getString(stack))))
    const setup = vm.newString(JSON.stringify({ tools, args }))
    const start = vm.unwrapResult(vm.callFunction(prelude, vm.undefined, ask, setup))

    this.post.send(JSON.stringify({ type: 'began' } satisfies Message))
    const loading = vm.evalCode(source, DRAFT, { type: 'module' })
    if (loading.error) return this.failure(loading.error)
    const running = vm.callFunction(start, vm.undefined, loading.value)
    if (running.error) return this.failure(running.error)
    const jobs = vm.runtime.executePendingJobs()
    if (jobs.error) return this.failure(jobs.error)
    const state = vm.getPromiseState(running.value)
    if (state.type === 'rejected') return this.failure(state.error)
    if (this.overran) return endlessLoop(this.order.thinkSeconds)
    if (state.type === 'pending') return failed('draft-error', 'The draft awaits a promise that nothing will settle.')
    const value = vm.getString(state.value)
    if (value.length <= LONGEST_REQUEST) return { type: 'done', value }
    return failed('draft-error', `The draft returned over ${LONGEST_REQUEST} characters. Return less.`)
  }

  private ask(body: string, stack: string): string {
    if (this.overran) throw new Error('interrupted')
    if (body.length > LONGEST_REQUEST) throw new Error(`A call's arguments cannot pass ${LONGEST_REQUEST} characters.`)
    this.post.send(JSON.stringify({ type: 'request', body, line: lineIn(stack) } satisfies Message))
    const answer = this.post.receive()
    this.thinkingSince = processorSeconds()
    return answer
  }

  private shouldInterrupt(): boolean {
    const seconds = processorSeconds() - this.thinkingSince
    if (seconds > GREEDY_SECONDS && !this.yielded) {
      this.yielded = true
      try {
        setPriority(constants.priority.PRIORITY_LOW)
      } catch {
        // Some systems forbid it, and the time limit holds all the same.
      }
    }
    this.overran ||= seconds > this.order.thinkSeconds
    return this.overran
  }

  private failure(thrown: QuickJSHandle): Failed {
    const { vm } = this
    const field = (name: string): string | undefined => {
      if (vm.typeof(thrown) !== 'object' || vm.sameValue(thrown, vm.null)) return undefined
      const value = vm.getProp(thrown, name)
      return vm.typeof(value) === 'string' ? vm.getString(value).slice(0, LONGEST_ERROR) : undefined
    }
    const [name, message, line] = [field('name'), field('message'), lineIn(field('stack')) ?? this.importLine]
    if (this.overran) return endlessLoop(this.order.thinkSeconds, line)
    // With no room left to make an error, QuickJS throws null.
    if (message === 'out of memory' || vm.sameValue(thrown, vm.null))
      return failed('out-of-memory', `The draft used up its ${MEMORY_MB} MB of memory.`, line)
    if (name === 'ToolError')
      return { ...failed('tool-failed', message ?? '', line), tool: field('tool'), cause: field('reason') }
    if (name === 'SyntaxError' && field('fileName') === DRAFT) return failed('syntax-error', message ?? '', line)
    const said = message === undefined ? `It threw ${JSON.stringify(vm.dump(thrown))}` : `${name}: ${message}`
    return failed('draft-error', said.slice(0, LONGEST_ERROR), line)
  }
}

export async function runDraft(post: Post): Promise<void> {
  // QuickJS cannot count its allocations in WebAssembly, so the cap is the size of the memory itself.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: MEMORY_MB * PAGES_PER_MB })
  const engine = await newQuickJSWASMModuleFromVariant(
    newVariant(variant as unknown as QuickJSSyncVariant, { wasmMemory }),
  )
  const vm = engine.newContext()
  const prelude = vm.unwrapResult(vm.evalCode(PRELUDE, 'prelude.js'))
  const order = JSON.parse(post.receive()) as Order
  post.send(JSON.stringify(new Run(vm, post, order).outcome(prelude)))
}
