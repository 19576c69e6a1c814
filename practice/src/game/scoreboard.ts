export interface Objective {
  criterion: string
  scores: Map<string, number>
}

/** Objectives, which are how a vanilla server shows a player's statistics to a command. */
export class Scoreboard {
  readonly objectives = new Map<string, Objective>()

  /** Counts a statistic, such as `custom:damage_taken` or `mined:stone`. */
  count(player: string, statistic: string, amount = 1): void {
    for (const { criterion, scores } of this.objectives.values())
      if (criterion === statistic) scores.set(player, (scores.get(player) ?? 0) + Math.round(amount))
  }
}
