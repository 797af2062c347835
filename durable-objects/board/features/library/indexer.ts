import type { TLShape, TLShapeId } from '@tldraw/tlschema'
import { isDiskFull } from '../../../disk.ts'
import { SerialQueue } from '../../../serial-queue.ts'
import type { Sql } from '../../../sql.ts'
import type { IndexReport } from '../../../workspace/catalog/intake.ts'
import { letOthersRun } from '../../../yielding.ts'
import type { Core } from '../../core/core.ts'
import type { Sources } from '../sources/sources.ts'
import { shapesWithChangedCode } from '../sources/stamps-in-use.ts'
import { contentOf, fingerprintOf, namedPagesOf } from './content.ts'
import { thumbnailOf } from './thumbnail.ts'

/** Shapes and characters in one report, so that neither object is held up for long. */
const BATCH = { shapes: 50, length: 1_000_000 }

/** How long edits gather before the workspace hears of them. */
const REPORT_DELAY = 2000

type Needs = Pick<Core, 'info' | 'records' | 'shapes' | 'texts' | 'announce' | 'scheduler' | 'workspace'> & {
  sources: Sources
}

type Touched = { n: number; id: TLShapeId; print: string | null }

export interface Addition {
  news: Partial<IndexReport>
  onReported?(): void
}

/** Tells the workspace what has changed on the board. A report that fails is made again, and does no harm twice. */
export class Indexer {
  /** What other features add to each report. After a reset they send all that they have. */
  readonly additions: ((isReset: boolean) => Addition)[] = []
  private readonly serialQueue = new SerialQueue()

  constructor(
    private readonly sql: Sql,

    private readonly needs: Needs,
  ) {}

  noteRead(card: TLShapeId): void {
    if (isDiskFull()) return
    this.sql.replace('card_reads', { shape: card, at: Date.now() })
    this.flushSoon()
  }

  /** Makes the next report send every shape. */
  reset(): void {
    this.sql.exec("UPDATE indexed SET print = '?'; UPDATE about SET indexed_clock = -1")
    this.flushSoon()
  }

  flushSoon(delay = REPORT_DELAY): void {
    this.needs.scheduler.schedule('report', delay)
  }

  flush(): Promise<void> {
    return this.serialQueue.run(() => this.send())
  }

  /** The shapes that have changed after a clock, each with the fingerprint that was last sent of it. */
  private async *touchedSince(clock: number): AsyncGenerator<Touched> {
    const query = `SELECT n, id, print FROM shapes LEFT JOIN indexed ON shape = id
      WHERE n > ? AND changed_clock > ? ORDER BY n LIMIT ${BATCH.shapes}`
    for (let after = 0; ;) {
      const rows = this.sql.all<Touched>(query, after, clock)
      yield* rows
      if (rows.length < BATCH.shapes) return
      after = rows.at(-1)!.n
      await letOthersRun()
    }
  }

  private async send(): Promise<void> {
    const { sql } = this
    const { info, records, shapes, texts, announce } = this.needs
    const { clock } = records
    const since = sql.value<number>('SELECT indexed_clock FROM about')
    const isFirst = since <= 0
    let batch: IndexReport['shapes'] = []
    let length = 0
    const report = async (more: Partial<IndexReport> = {}): Promise<void> => {
      await this.needs.workspace.report(info.summary(), { shapes: batch, isFirst, ...more })
      for (const { record, content } of batch)
        if (content) sql.replace('indexed', { shape: record, print: content.print })
        else sql.exec('DELETE FROM indexed WHERE shape = ?', record)
      if (batch.length > 0) announce('relations')
      batch = []
      length = 0
    }

    let isTouched = false
    for await (const { id, print } of this.touchedSince(since)) {
      isTouched = true
      const shape = records.get(id) as TLShape | undefined
      if ((shape ? fingerprintOf(records, shape) : null) === print) continue
      const content = shape && contentOf(records, shape, shapes.nameOf(id), await texts.of(shape))
      batch.push({ record: id, content })
      length += content?.text.length ?? 0
      if (batch.length >= BATCH.shapes || length >= BATCH.length) await report().then(letOthersRun)
    }
    const reads = sql.all<{ record: string; at: number }>('SELECT shape AS record, at FROM card_reads')
    const added = this.additions.map((add) => add(since < 0))
    await report({
      ...Object.assign({}, ...added.map(({ news }) => news)),
      reads,
      pages: namedPagesOf(records),
      changedCode: shapesWithChangedCode(this.needs),
      thumbnail: isTouched ? thumbnailOf(sql, records) : undefined,
    })
    for (const each of added) each.onReported?.()
    for (const { record, at } of reads)
      sql.exec('DELETE FROM card_reads WHERE shape = ? AND at = ?', record, at)
    sql.exec('UPDATE about SET indexed_clock = ? WHERE indexed_clock = ?', clock, since)
  }
}
