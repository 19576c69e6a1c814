/** The operator's buttons, and word of any order that fails. */
import { button, h, press } from '../dom.ts'
import type { Panel } from './panel.ts'

const TROUBLE_MS = 7000

export const controls: Panel = ({ store, server }) => {
  const wheel = button('', '', () => server.order({ do: store.latest.held ? 'give' : 'take' }))
  const stop = button('Stop', 'Stop whatever the character is doing', () => server.order({ do: 'stop' }), 'danger')
  const state = h('span', 'state')
  store.on(['session', 'held', 'reset'], () => {
    const { session, held = false } = store.latest
    const operator = session?.operator === true && session.connected
    wheel.hidden = stop.hidden = !operator
    wheel.textContent = held ? 'Give back' : 'Take controls'
    press(wheel, held)
    state.dataset.state = !session?.connected ? 'offline' : held ? 'held' : 'live'
    const holding = operator ? 'Click a place to walk there' : 'The operator has the controls'
    state.textContent = !session?.connected ? 'Offline' : held ? holding : 'Live'
    state.title = operator ? '' : 'For the controls, open the link that `golem-mcp watch` prints.'
    document.body.classList.toggle('steering', operator && held)
  })
  wheel.hidden = stop.hidden = true
  return Object.assign(h('div', '', state, wheel, stop), { id: 'controls' })
}

export const trouble: Panel = ({ server }) => {
  const panel = Object.assign(h('p', 'glass'), { id: 'trouble', role: 'alert', hidden: true })
  let timer: number | undefined
  server.onTrouble = (text) => {
    Object.assign(panel, { textContent: text, hidden: false })
    clearTimeout(timer)
    timer = window.setTimeout(() => Object.assign(panel, { hidden: true }), TROUBLE_MS)
  }
  return panel
}
