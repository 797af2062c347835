import type { TLShapeId } from '@tldraw/tlschema'
import type { Output } from '../../../../protocol/operations.ts'
import { fromBlob, toBlob } from '../../../blob.ts'
import { Store } from '../../core/store.ts'

export interface SavedTour {
  name: string
  stops: { shapes: TLShapeId[]; text?: string }[]
}

type Presenting = Output<'present'>['presenting']

/** A presentation ends after this long on one stop, since nothing tells when a presenter with no tab has left. */
const LAPSE = 30 * 60_000

/** A board's saved tours, and who is presenting one. */
export class Tours extends Store {
  all(): SavedTour[] {
    const rows = this.sql.exec<{ name: string; stops: ArrayBuffer }>('SELECT * FROM tours ORDER BY rowid')
    return Array.from(rows, ({ name, stops }) => ({ name, stops: fromBlob(stops) }))
  }

  put({ name, stops }: SavedTour): void {
    this.sql.exec(
      'INSERT INTO tours (name, stops) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?1, stops = ?2',
      name,
      toBlob(stops),
    )
    this.announce('tours', 'metadata')
  }

  /** Returns whether there was one. */
  remove(name: string): boolean {
    this.announce('tours', 'metadata')
    return this.sql.writes('DELETE FROM tours WHERE name = ?', name)
  }

  presenterIdleFor(milliseconds: number): string | undefined {
    return this.sql.values<string>(
      'SELECT presenter FROM presenting WHERE at <= ?',
      Date.now() - milliseconds,
    )[0]
  }

  get presenting(): Presenting {
    return this.sql.first<NonNullable<Presenting>>(
      'SELECT presenter AS by, tour, stop FROM presenting WHERE at > ?',
      Date.now() - LAPSE,
    )
  }

  set presenting(now: Presenting) {
    this.sql.exec('DELETE FROM presenting')
    if (now)
      this.sql.insert('presenting', { presenter: now.by, tour: now.tour, stop: now.stop, at: Date.now() })
    this.announce('presenting')
  }
}
