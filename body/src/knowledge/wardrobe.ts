/** What the pilot last chose to wear in each place. */
import type { Store } from './store.ts'

export class Wardrobe {
  private readonly store: Store

  constructor(store: Store) {
    this.store = store
  }

  choose(place: string, item: string): void {
    this.store.setFact(`worn on ${place}`, item)
  }

  chosen(place: string): string | undefined {
    return this.store.fact(`worn on ${place}`)
  }
}
