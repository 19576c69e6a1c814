function levelSize(level: number): number {
  if (level >= 30) return 9 * level - 158
  return level >= 15 ? 5 * level - 38 : 2 * level + 7
}

export class Experience {
  level = 0
  /** The share of the way to the next level. */
  progress = 0
  total = 0

  get levelSize(): number {
    return levelSize(this.level)
  }

  get points(): number {
    return Math.round(this.progress * this.levelSize)
  }

  addPoints(amount: number): void {
    let points = this.progress * this.levelSize + amount
    for (; points < 0 && this.level > 0; points += this.levelSize) this.level--
    for (; points >= this.levelSize - 1e-6; this.level++) points -= this.levelSize
    this.progress = Math.max(0, points) / this.levelSize
    this.total = Math.min(2 ** 31 - 1, Math.max(0, this.total + amount))
  }

  addLevels(levels: number): void {
    this.level = Math.min(2 ** 31 - 1, this.level + levels)
    if (this.level < 0) this.reset()
  }

  reset(): void {
    this.level = 0
    this.progress = 0
    this.total = 0
  }
}
