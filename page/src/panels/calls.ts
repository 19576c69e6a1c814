/** Each tool call, with its reply. */
import { clockTime, h, words } from '../dom.ts'
import type { Call } from '../store.ts'
import { addRow, card, inBrief, list, type Panel } from './panel.ts'

const ROUTINE = new Set(['ok', 'job', 'status', 'unread', 'gained', 'spent', 'notes', 'keyRules'])
const LONGEST_GIST = 240

/** What a person most wants to know of a reply. */
function gist({ reply }: Call): string {
  const sentence = reply.error ?? reply.summary ?? reply.hint
  if (typeof sentence === 'string') return sentence
  const counted = (field: string, sign: string): string[] =>
    Object.entries(reply[field] ?? {}).map(([name, count]) => `${sign}${count} ${words(name)}`)
  const changes = [...counted('gained', '+'), ...counted('spent', '−')].join(', ')
  const rest = inBrief(Object.fromEntries(Object.entries(reply).filter(([name]) => !ROUTINE.has(name))))
  return changes || rest || (reply.status === 'running' ? 'running' : 'ok')
}

function row(call: Call): HTMLElement {
  const { tool, args, reply, by, seconds, t } = call
  const took = seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`
  const caller = by.startsWith('pilot') ? undefined : h('span', 'tag', by.replace(/:[0-9a-f]{12}$/, ''))
  const heading = h('span', 'heading', h('b', '', tool), caller, h('span', 'args', inBrief(args)), h('time', '', took))
  const details = h('details', '', h('summary', '', heading, h('span', 'gist', gist(call).slice(0, LONGEST_GIST))))
  const whole = `${clockTime(t)}  ${tool} ${JSON.stringify(args)}\n\n${JSON.stringify(reply, null, 2)}`
  details.append(h('pre', '', whole))
  return h('li', reply.ok ? (reply.status === 'running' ? 'running' : 'ok') : 'failed', details)
}

export const calls: Panel = ({ store }) => {
  const rows = list('rows', 'No calls yet.')
  store.on('reset', () => rows.replaceChildren())
  store.on('call', (call) => addRow(rows, row(call), call.t + call.seconds * 1000))
  return card('calls', 'Tool calls', rows)
}
