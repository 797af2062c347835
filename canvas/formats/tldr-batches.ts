import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { byteLengthOf, refuseLargeLean } from './lean-tldr.ts'

/** A batch is closed at this length, so a file has 15 at most. */
const BATCH_LENGTH = LIMITS.drawingRecordsBytes / 15

/** A lean file's records as text, to be read a few pages at a time: reading takes several times their size in memory. */
export class TldrBatches {
  private readonly pages: string[] = []
  private readonly others: { text: string; id: unknown }[] = []
  /** A shape's parent, and a binding's arrow. */
  private readonly owners = new Map<unknown, unknown>()
  private bytes = 0

  add(lean: Record<string, unknown>): void {
    const text = JSON.stringify(lean)
    refuseLargeLean((this.bytes += byteLengthOf(text) + 1), 'Nothing was imported.')
    // A copy, since a string that was cut from a longer one keeps all of that in memory.
    const [id, owner] = JSON.parse(JSON.stringify([lean.id, lean.parentId ?? lean.fromId])) as unknown[]
    if (owner) this.owners.set(id, owner)
    if (lean.typeName === 'page') this.pages.push(text)
    else this.others.push({ text, id })
  }

  /** Yields `.tldr` files, each with every page's own record and all that is on some of the pages. It forgets what it has yielded. */
  *files(rest: unknown): Generator<string> {
    const { records = [], ...head } = isRecord(rest) ? rest : {}
    if (!isRecord(rest) || !Array.isArray(rest.records)) return yield JSON.stringify(rest)

    const byPage = Map.groupBy(this.others.splice(0), ({ id }) => this.pageOf(id))
    this.owners.clear()
    let texts = (records as unknown[]).map((other) => JSON.stringify(other))
    let length = 0
    const fileOf = (): string =>
      `${JSON.stringify({ ...head, records: 0 }).slice(0, -2)}[${[...this.pages, ...texts].join()}]}`
    for (const [page, onPage] of byPage) {
      if (length >= BATCH_LENGTH) {
        yield fileOf()
        ;[texts, length] = [[], 0]
      }
      for (const { text } of onPage) length += texts[texts.push(text) - 1]!.length
      byPage.delete(page)
    }
    yield fileOf()
  }

  /** Undefined for what is on no page, which reading then mends or refuses together. */
  private pageOf(id: unknown): unknown {
    let at = id
    for (let depth = 0; depth < LIMITS.nesting + 3 && this.owners.has(at); depth++) at = this.owners.get(at)
    return String(at).startsWith('page:') ? at : undefined
  }
}
