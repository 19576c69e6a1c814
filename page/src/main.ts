/** Puts the page together. To add a panel, list it here under the region of index.html that is to hold it. */
import { find } from './dom.ts'
import { calls } from './panels/calls.ts'
import { controls, trouble } from './panels/controls.ts'
import { chat, events, todos } from './panels/lines.ts'
import { map } from './panels/map.ts'
import type { Page, Panel } from './panels/panel.ts'
import { picture } from './panels/picture.ts'
import { hotbar, pockets } from './panels/pockets.ts'
import { roster } from './panels/roster.ts'
import { doing, notice, vitals } from './panels/status.ts'
import { Server } from './server.ts'
import { Store } from './store.ts'
import { World } from './world/world.ts'

const REGIONS: Record<string, Panel[]> = {
  header: [roster, controls],
  '#stage': [picture, vitals, hotbar, notice, trouble],
  '#side': [doing, map, calls],
  '#shelf': [pockets, todos, chat, events],
}

const store = new Store()
const server = new Server(store)
const page: Page = {
  store,
  server,
  world: new World(store),
  walkOnto(x, y, z) {
    if (store.latest.session?.operator && store.latest.held) void server.order({ do: 'walk', x, y: y + 1, z })
  },
}
for (const [region, panels] of Object.entries(REGIONS)) find(region).append(...panels.map((panel) => panel(page)))
void server.follow()
