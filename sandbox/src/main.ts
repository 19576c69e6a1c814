/**
 * Runs one draft. The first line of stdin is the order, and each later one answers a request made on stdout.
 *
 * It may be started long before its order, and does meanwhile all that it can do without one.
 * The draft runs in a second thread, so this one ends the process when stdin closes, whatever the draft is doing.
 */
import { createInterface } from 'node:readline'
import { isMainThread, MessageChannel, Worker, workerData } from 'node:worker_threads'
import { compile, warmUp } from './compile.ts'
import { endlessLoop, type Message, type Order, processorSeconds } from './messages.ts'
import { Post, type Wiring } from './post.ts'

function tell(message: Message | string): void {
  process.stdout.write(`${typeof message === 'string' ? message : JSON.stringify(message)}\n`)
}

function supervise(): void {
  const { port1: port, port2 } = new MessageChannel()
  const bell = new Int32Array(new SharedArrayBuffer(4))
  const post = new Post({ port, bell })
  const wiring: Wiring = { port: port2, bell }
  const thread = new Worker(process.argv[1], { workerData: wiring, transferList: [port2] })
  thread.on('error', (error) => tell({ type: 'failed', reason: 'sandbox-crashed', error: error.message }))
  let lastWord = Number.POSITIVE_INFINITY
  port.on('message', (line: string) => {
    lastWord = processorSeconds()
    tell(line)
  })

  function begin(line: string): void {
    const order = JSON.parse(line) as Order
    const code = compile(order.source)
    if (typeof code === 'string') post.send(JSON.stringify({ ...order, source: code }))
    else tell(code)
    // The engine cannot interrupt a loop inside one of the language's own functions.
    const limit = order.thinkSeconds + 1
    setInterval(() => processorSeconds() - lastWord > limit && tell(endlessLoop(limit)), 500)
    lines.on('line', (answer) => post.send(answer))
  }
  const end = (): void => void process.kill(process.pid, 'SIGKILL')
  const lines = createInterface({ input: process.stdin }).once('line', begin).once('close', end)
  process.stdout.on('error', end)
  warmUp()
}

if (isMainThread) supervise()
else void import('./engine.ts').then(({ runDraft }) => runDraft(new Post(workerData as Wiring)))
