/** The team's chests, each as it was last seen. */
import { h, words } from '../dom.ts'
import { iconOf } from '../icons.ts'
import type { Chest } from '../store.ts'
import { card, lasting, list, type Panel } from './panel.ts'

const AGEING_MS = 30_000

function age(t: number): string {
  const minutes = Math.floor((Date.now() - t) / 60_000)
  return minutes < 1 ? 'just now' : minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`
}

function row({ at, category, items, seenBy, t }: Chest): HTMLElement {
  const stacks = Object.entries(items)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => Object.assign(h('li', '', iconOf(name), h('b', '', String(count))), { title: words(name) }))
  const seen = h('small', '', seenBy ? `${seenBy}, ${age(t)}` : 'not opened yet')
  const label = Object.assign(h('span', 'chest', h('b', '', words(category)), seen), {
    title: `${at.x} ${at.y} ${at.z}`,
  })
  return h('li', 'shelf', label, h('ul', 'stacks', ...stacks))
}

export const stash: Panel = ({ store }) => {
  const [rows, total] = [list('rows', 'No chests yet.'), h('small')]
  const panel = card('stash', 'Stash', rows)
  panel.firstElementChild?.append(total)
  let chests: Chest[] = []
  const draw = (): void => {
    const counts = chests.flatMap(({ items }) => Object.values(items))
    total.textContent = counts.length > 0 ? `${counts.reduce((sum, count) => sum + count)} items` : ''
    rows.replaceChildren(...chests.map(row))
  }
  lasting(store, 'stash', panel, (latest) => {
    chests = latest.chests
    draw()
  })
  setInterval(draw, AGEING_MS)
  return panel
}
