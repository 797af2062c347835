import { LIMITS } from '../../../../protocol/limits.ts'
import { type Section, sourceKeyOf, type Stamp } from '../../../../protocol/metadata.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { Store } from '../../core/store.ts'

type Row = { key: string; validated: string; current: string }

/** What a board knows of the project that it describes. The command tells it, since a server reads no files. */
export class Sources extends Store {
  get repository(): string | undefined {
    return this.sql.value<string | null>('SELECT repository FROM about') ?? undefined
  }

  set repository(url: string) {
    this.sql.exec('UPDATE about SET repository = ?', url)
    this.announce('repository')
  }

  stamps(): { key: string; validated: Stamp; current: Stamp }[] {
    return this.sql.all<Row>('SELECT * FROM sources').map(({ key, validated, current }) => ({
      key,
      validated: JSON.parse(validated) as Stamp,
      current: JSON.parse(current) as Stamp,
    }))
  }

  setValidated(key: string, stamp: Stamp): void {
    const set =
      'INSERT INTO sources VALUES (?1, ?2, ?2) ON CONFLICT DO UPDATE SET validated = ?2, current = ?2 WHERE validated != ?2'
    if (this.sql.writes(set, key, JSON.stringify(stamp))) this.announce('metadata')
  }

  setCurrent(key: string, stamp: Stamp): void {
    this.sql.exec(
      'UPDATE sources SET current = ?2 WHERE key = ?1 AND current != ?2',
      key,
      JSON.stringify(stamp),
    )
  }

  /** Accepts a shape's linked code as it is now. */
  validate(shape: string): void {
    const accept = 'UPDATE sources SET validated = current WHERE key = ? AND validated != current'
    if (this.sql.writes(accept, sourceKeyOf('link', shape))) this.announce('metadata')
  }

  removeStamp(key: string): void {
    this.sql.exec('DELETE FROM sources WHERE key = ?', key)
  }

  pictures(): Section<'pictures'> {
    const rows = this.sql.all<{ path: string; input: string }>('SELECT * FROM kept_pictures')
    return Object.fromEntries(
      rows.map(({ path, input }) => [path, JSON.parse(input) as Section<'pictures'>[string]]),
    )
  }

  keepPicture(path: string, input: Section<'pictures'>[string] | false): void {
    this.sql.exec('DELETE FROM kept_pictures WHERE path = ?', path)
    if (input && Object.keys(this.pictures()).length >= LIMITS.keptPictures)
      throw new Problem('too_large', `A board keeps ${LIMITS.keptPictures} pictures current at most.`)
    if (input) this.sql.insert('kept_pictures', { path, input: JSON.stringify(input) })
    this.announce('metadata')
  }
}
