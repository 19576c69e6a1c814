import type { DatabaseSync } from 'node:sqlite'

/** All of the changes or none. The write lock is taken first, so what `changes` reads stays true until it ends. */
export function transaction<T>(db: DatabaseSync, changes: () => T): T {
  db.exec('BEGIN IMMEDIATE')
  try {
    const result = changes()
    db.exec('COMMIT')
    return result
  } catch (error) {
    try {
      db.exec('ROLLBACK')
    } catch {
      // On a full disk SQLite may have rolled back by itself.
    }
    throw error
  }
}
