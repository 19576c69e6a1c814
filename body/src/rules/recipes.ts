/** Crafting recipes under modern names. */
import type { Items } from './items.ts'
import { type Overrides, unknownName } from './overrides.ts'
import type { Registry } from './registry.ts'

export interface Ingredient {
  readonly row: number
  readonly column: number
  /** Any one of these will do. */
  readonly options: string[]
}

export interface Recipe {
  readonly item: string
  /** Items made by one craft. */
  readonly count: number
  readonly ingredients: Ingredient[]
  readonly needsTable: boolean
}

type Entry = number | { id: number; metadata?: number } | null
type RawRecipe = {
  inShape?: Entry[][]
  ingredients?: Entry[]
  result: { id: number; metadata?: number; count: number }
}

export class Recipes {
  private readonly byItem = new Map<string, RawRecipe[]>()
  /** The server's own recipes, which replace all of the game data's for their items. */
  private readonly own: Map<string, Recipe[]>
  private readonly items: Items

  constructor(registry: Registry, items: Items, overrides: Overrides) {
    this.items = items
    this.own = Map.groupBy(ownRecipes(overrides, items), ({ item }) => item)
    for (const recipe of Object.values(registry.recipes).flat() as unknown as RawRecipe[]) {
      const name = items.name(recipe.result.id, recipe.result.metadata)
      this.byItem.set(name, [...(this.byItem.get(name) ?? []), recipe])
    }
  }

  /**
   * The game data spells a recipe that takes "any planks" out once for each wood. Variants of one shape that differ
   * in one ingredient are folded back together here, so that mixed woods work as they do in the game.
   */
  for(item: string): Recipe[] {
    const own = this.own.get(item)
    if (own) return own
    const recipes: Recipe[] = []
    for (const raw of this.byItem.get(item) ?? []) {
      const recipe = this.read(item, raw)
      const twin = recipes.find((other) => isVariant(other, recipe))
      if (!twin) recipes.push(recipe)
      twin?.ingredients.forEach(({ options }, i) => {
        options.push(...recipe.ingredients[i].options.filter((name) => !options.includes(name)))
      })
    }
    return recipes
  }

  private read(item: string, raw: RawRecipe): Recipe {
    const loose = raw.ingredients ?? []
    const width = loose.length > 4 ? 3 : 2
    const rows = raw.inShape ?? [0, 1, 2].map((row) => loose.slice(row * width, (row + 1) * width))
    const ingredients = rows.flatMap((entries, row) =>
      entries.flatMap((entry, column) => (entry === null ? [] : [{ row, column, options: this.options(item, entry) }])),
    )
    return recipeOf(item, raw.result.count, ingredients)
  }

  private options(item: string, entry: NonNullable<Entry>): string[] {
    const { id, metadata } = typeof entry === 'number' ? { id: entry, metadata: undefined } : entry
    // Before 1.13, an ingredient without a damage value means every kind under that id.
    const damages = metadata === undefined ? Array.from({ length: 16 }, (_, damage) => damage) : [metadata]
    const names = [...new Set(damages.map((damage) => this.items.name(id, damage)))]
    if (!item.endsWith('_planks') || !names[0].endsWith('_log')) return names
    const log = names[0].replace('stripped_', '')
    const wood = log.replace(/_log$/, '_wood')
    return [log, wood, `stripped_${log}`, `stripped_${wood}`].filter((name) => this.items.has(name))
  }
}

function recipeOf(item: string, count: number, ingredients: Ingredient[]): Recipe {
  return { item, count, ingredients, needsTable: ingredients.some(({ row, column }) => row > 1 || column > 1) }
}

function ownRecipes({ ingredients, recipes }: Overrides, items: Items): Recipe[] {
  const known = (name: string, place: string): string => {
    const shown = items.has(name) ? name : items.shown(name)
    if (!items.has(shown)) throw unknownName(place, 'item', name, items.names)
    return shown
  }
  const groups = Object.fromEntries(
    Object.entries(ingredients).map(([key, group]) => [
      key,
      group.items.map((name, i) => known(name, `ingredients.${key}.items[${i}]`)),
    ]),
  )
  return recipes.map(({ item, count, inShape }, i) => {
    const cells = inShape.flatMap((keys, row) =>
      keys.flatMap((key, column) => (key === null ? [] : [{ row, column, options: groups[key] }])),
    )
    // A margin of empty cells is no part of a shape, and must not call for a table.
    const [top, left] = [Math.min(...cells.map(({ row }) => row)), Math.min(...cells.map(({ column }) => column))]
    const shape = cells.map(({ row, column, options }) => ({ row: row - top, column: column - left, options }))
    return recipeOf(known(item, `recipes[${i}].item`), count, shape)
  })
}

function isVariant(a: Recipe, b: Recipe): boolean {
  if (a.count !== b.count || a.ingredients.length !== b.ingredients.length) return false
  const swaps = new Set<string>()
  for (const [i, own] of a.ingredients.entries()) {
    const other = b.ingredients[i]
    if (own.row !== other.row || own.column !== other.column) return false
    if (!own.options.includes(other.options[0])) swaps.add(`${own.options[0]}>${other.options[0]}`)
  }
  return swaps.size <= 1
}
