/** Lines between the two threads. The draft's thread sleeps until its answer comes, so a tool call is a plain call. */
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads'

export interface Wiring {
  readonly port: MessagePort
  /** Counts the lines sent. */
  readonly bell: Int32Array
}

export class Post {
  private readonly wiring: Wiring

  constructor(wiring: Wiring) {
    this.wiring = wiring
  }

  send(line: string): void {
    const { port, bell } = this.wiring
    port.postMessage(line)
    Atomics.add(bell, 0, 1)
    Atomics.notify(bell, 0)
  }

  receive(): string {
    const { port, bell } = this.wiring
    for (;;) {
      const rung = Atomics.load(bell, 0)
      const received = receiveMessageOnPort(port)
      if (received) return received.message as string
      Atomics.wait(bell, 0, rung)
    }
  }
}
