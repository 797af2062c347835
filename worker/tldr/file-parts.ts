import type { TLAsset, TLRecord } from '@tldraw/tlschema'
import { standInFor } from '../../canvas/formats/stand-ins.ts'
import { TLDR_END, TLDR_START, TldrSize } from '../../canvas/formats/tldr.ts'
import { mediaOf, withMedia } from '../../canvas/schema.ts'
import { type CardShape, isCard } from '../../cards/record.ts'
import type { RecordSnapshot } from '../../durable-objects/board/drawing/record-snapshot.ts'
import { linkOf, placeInProject } from '../../protocol/links.ts'
import { compact, type Metadata } from '../../protocol/metadata.ts'
import { unwrap } from '../../protocol/problem.ts'
import { uploadIdOf } from '../../protocol/uploads.ts'
import { textIn } from '../cards/embed-cards.ts'
import { allowanceFor } from '../uploads/embed-images.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** Text, or the id of an upload whose base64 goes in its place. */
export type FilePart = string | { upload: string; length: number }

type Snapshot = Pick<RecordSnapshot, 'read'>

export interface FileSource {
  board: string
  uploads: Uploads
  snapshot: Snapshot
  inUse: InUse
}

interface InUse {
  assets: Set<string | null>
  metadata?: Metadata
}

async function* stepsOf(snapshot: Snapshot): AsyncGenerator<string[]> {
  for (let start = 0, texts; (texts = unwrap(await snapshot.read(start))).length > 0; start += texts.length)
    yield texts
}

/** The assets and the metadata that the shapes use, which come before them in a file. A part of a board has no metadata. */
export async function inUseBy(snapshot: Snapshot, metadata: Metadata | undefined): Promise<InUse> {
  const assets: InUse['assets'] = new Set()
  const relations: Metadata['relations'] = {}
  let repository: string | undefined
  for await (const texts of stepsOf(snapshot)) {
    for (const record of texts.map((text) => JSON.parse(text) as TLRecord)) {
      const own = metadata?.relations?.[record.id]
      if (own) relations[record.id] = own
      if (placeInProject(linkOf(record))) repository = metadata?.repository
      if (record.typeName === 'shape' && 'assetId' in record.props) assets.add(record.props.assetId)
    }
  }
  return { assets, metadata: metadata && compact({ ...metadata, relations, repository }) }
}

/** Writes records as a file has them, and counts them against its limits. */
class RecordWriter {
  private readonly size = new TldrSize()
  private readonly fits = allowanceFor('tldr')
  /** Stands in a record's JSON for the base64 of its upload. */
  private readonly mark = crypto.randomUUID()
  private separator = ''

  constructor(private readonly source: FileSource) {}

  plain(record: TLRecord, text = JSON.stringify(record), moreBytes = 0): string {
    this.size.add(record, text, moreBytes)
    const part = this.separator + text
    this.separator = ','
    return part
  }

  async card(card: CardShape): Promise<FilePart[]> {
    const { uploads } = this.source
    const text = await textIn(uploads, card.props, this.fits)
    const stored = await uploads.head(card.props.file)
    if (!stored) return [this.plain(standInFor(card, { text, file: '' }))]
    const file = `data:application/octet-stream;base64,${this.mark}`
    return this.embedding(standInFor(card, { text, file }), card.props.file, stored.size)
  }

  async asset(asset: TLAsset): Promise<FilePart[]> {
    const { uploads, board } = this.source
    const id = uploadIdOf(board, mediaOf(asset) ?? '') ?? ''
    const stored = await uploads.head(id)
    const type = stored?.httpMetadata?.contentType ?? ''
    if (!stored || !/^(image|video)\//.test(type)) return [this.plain(asset)]
    return this.embedding(withMedia(asset, `data:${type};base64,${this.mark}`), id, stored.size)
  }

  private embedding(record: TLRecord, upload: string, bytes: number): FilePart[] {
    this.fits(bytes)
    const length = 4 * Math.ceil(bytes / 3)
    const [before, after] = this.plain(record, undefined, length - this.mark.length).split(this.mark)
    return [before!, { upload, length }, after!]
  }
}

/** Yields a board's `.tldr` file in small parts, and throws once it is past a limit. */
export async function* partsOfTldr(source: FileSource): AsyncGenerator<FilePart> {
  const { assets, metadata: drawroom } = source.inUse
  const writer = new RecordWriter(source)
  yield TLDR_START
  for await (const texts of stepsOf(source.snapshot)) {
    let step = ''
    for (const text of texts) {
      const record = JSON.parse(text) as TLRecord
      if (record.typeName === 'document')
        step += writer.plain({ ...record, meta: { ...record.meta, drawroom } } as TLRecord)
      else if (record.typeName !== 'asset' && !isCard(record)) step += writer.plain(record, text)
      else if (isCard(record) || assets.has(record.id)) {
        yield* [step, ...(await (isCard(record) ? writer.card(record) : writer.asset(record)))]
        step = ''
      }
    }
    yield step
  }
  yield TLDR_END
}
