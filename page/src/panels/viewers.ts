/** The lines of the stream's chat that were let in. */
import { clockTime, h } from '../dom.ts'
import type { ViewerLine } from '../store.ts'
import { card, lasting, list, type Panel } from './panel.ts'

export function viewerRow({ t, from, msg, to }: ViewerLine, withAddressee = false): HTMLElement {
  const row = h('li', 'viewer', h('b', '', from), withAddressee && h('span', 'tag', `to ${to}`), h('bdi', '', msg))
  return Object.assign(row, { title: clockTime(t) })
}

export const viewers: Panel = ({ store }) => {
  const [rows, state] = [list('rows', 'No viewer has written.'), h('small')]
  const panel = card('viewers', 'Viewers', rows)
  panel.firstElementChild?.append(state)
  lasting(store, 'viewers', panel, ({ channel, trouble, lines }) => {
    Object.assign(state, { textContent: trouble ?? `#${channel}`, className: trouble ? 'trouble' : '' })
    const several = (store.latest.session?.roster.length ?? 0) > 1
    rows.replaceChildren(...lines.map((line) => viewerRow(line, several)))
    rows.scrollTop = rows.scrollHeight
  })
  return panel
}
