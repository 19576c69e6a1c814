/** The blocks that the body has lately stood on. They are its way back, so bulk digging spares them. */
import { label, offset, type Vec } from '../rules/geometry.ts'

const KEPT = 600

export class Trail {
  private readonly cells = new Set<string>()

  tread(feet: Vec): void {
    const key = label(offset(feet, 0, -0.1, 0))
    this.cells.delete(key)
    this.cells.add(key)
    const [oldest] = this.cells
    if (this.cells.size > KEPT) this.cells.delete(oldest)
  }

  has(cell: Vec): boolean {
    return this.cells.has(label(cell))
  }
}
