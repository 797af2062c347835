import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { byteLengthOf, refuseLargeLean } from './lean-tldr.ts'

/** A batch is closed at this length, so a file has 15 at most. */
const BATCH_LENGTH = LIMITS.drawingRecordsBytes / 15

/** A lean file's records as text, to be read a few pages at a time: reading takes several times their size in memory. */
export class TldrBatches {
  private readonly pages: string[] = []
  private readonly others: { text: string; id: unknown; asset: unknown }[] = []
  /** By id. Each goes with the shapes that show it, since tldraw drops an asset that no shape in its file does. */
  private readonly assets = new Map<unknown, string>()
  /** A shape's parent, and a binding's arrow. */
  private readonly owners = new Map<unknown, unknown>()
  private bytes = 0

  add(lean: Record<string, unknown>): void {
    const text = JSON.stringify(lean)
    refuseLargeLean((this.bytes += byteLengthOf(text) + 1), 'Nothing was imported.')
    // A copy, since a string that was cut from a longer one keeps all of that in memory.
    const names = [lean.id, lean.parentId ?? lean.fromId, isRecord(lean.props) && lean.props.assetId]
    const [id, owner, asset] = JSON.parse(JSON.stringify(names)) as unknown[]
    if (owner) this.owners.set(id, owner)
    if (lean.typeName === 'page') this.pages.push(text)
    else if (lean.typeName === 'asset') this.assets.set(id, text)
    else this.others.push({ text, id, asset })
  }

  /** Yields `.tldr` files, each with every page's own record and all that is on some of the pages. It forgets what it has yielded. */
  *files(rest: unknown): Generator<string> {
    const { records = [], ...head } = isRecord(rest) ? rest : {}
    if (!isRecord(rest) || !Array.isArray(rest.records)) return yield JSON.stringify(rest)

    const byPage = Map.groupBy(this.others.splice(0), ({ id }) => this.pageOf(id))
    this.owners.clear()
    let texts = (records as unknown[]).map((other) => JSON.stringify(other))
    let length = 0
    const assets = new Set<string>()
    const fileOf = (): string =>
      `${JSON.stringify({ ...head, records: 0 }).slice(0, -2)}[${[...this.pages, ...assets, ...texts].join()}]}`
    for (const [page, onPage] of byPage) {
      if (length >= BATCH_LENGTH) {
        yield fileOf()
        ;[texts, length] = [[], 0]
        assets.clear()
      }
      for (const { text, asset } of onPage) {
        texts.push(text)
        length += text.length
        if (this.assets.has(asset)) assets.add(this.assets.get(asset)!)
      }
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
