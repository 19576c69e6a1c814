/** Chat, events and todos. */
import { clockTime, h } from '../dom.ts'
import { addRow, card, list, type Panel } from './panel.ts'

const LONGEST_MESSAGE = 400

export const chat: Panel = ({ store, server }) => {
  const rows = list('rows', 'Nobody has spoken.')
  store.on('reset', () => rows.replaceChildren())
  store.on('chat', ({ t, kind, sender = '', msg }) => {
    const row = h('li', kind, h('b', '', sender), kind === 'whisper' && h('i', '', 'whispers '), h('bdi', '', msg))
    addRow(rows, Object.assign(row, { title: clockTime(t) }), t)
  })

  const input = Object.assign(h('input'), { maxLength: LONGEST_MESSAGE, required: true, ariaLabel: 'Message' })
  const form = h('form', '', input, h('button', '', 'Say'))
  form.hidden = true
  form.onsubmit = async (event) => {
    event.preventDefault()
    const msg = input.value
    if ((await server.order({ do: 'chat', msg })) && input.value === msg) input.value = ''
  }
  store.on('session', ({ operator, character }) => {
    form.hidden = !operator
    input.placeholder = `Speak as ${character}`
  })
  return card('chat', 'Chat', rows, form)
}

export const events: Panel = ({ store }) => {
  const rows = list('rows', 'Nothing has happened yet.')
  store.on('reset', () => rows.replaceChildren())
  store.on('event', ({ t, kind, severity, msg }) => {
    const row = h('li', severity, h('span', 'tag', kind), h('bdi', '', msg))
    addRow(rows, Object.assign(row, { title: clockTime(t) }), t)
  })
  return card('events', 'Events', rows)
}

export const todos: Panel = ({ store }) => {
  const rows = list('rows', 'Nothing to do.')
  const row = (line: string): HTMLElement => {
    const [, marks = '', text = line] = /^#\d+ \[(.*?)\] (.*)$/.exec(line) ?? []
    // The last mark is an age, which would go stale here.
    const tags = marks.split(', ').slice(0, -1)
    return h('li', '', h('bdi', '', text), ...tags.map((mark) => h('span', 'tag', mark)))
  }
  store.on(['todos', 'reset'], (lines) => rows.replaceChildren(...(lines ?? []).map(row)))
  return card('todos', 'To do', rows)
}
