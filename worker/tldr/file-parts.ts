import type { TLAsset, TLDocument, TLRecord } from '@tldraw/tlschema'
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

export interface FileSource {
  board: string
  uploads: Uploads
  snapshot: Pick<RecordSnapshot, 'read'>
  /** A part of a board has none. */
  metadata?: Metadata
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
  const { snapshot, metadata } = source
  const writer = new RecordWriter(source)
  // Assets and the document go last, since only the shapes tell which assets and metadata are in use.
  const last: (TLAsset | TLDocument)[] = []
  const assetsInUse = new Set<string | null>()
  const relations: Metadata['relations'] = {}
  let hasSourceLinks = false

  yield TLDR_START
  for (let start = 0, texts; (texts = unwrap(await snapshot.read(start))).length > 0; start += texts.length) {
    let step = ''
    for (const text of texts) {
      const record = JSON.parse(text) as TLRecord
      const own = metadata?.relations?.[record.id]
      if (own) relations[record.id] = own
      hasSourceLinks ||= Boolean(placeInProject(linkOf(record)))
      if (record.typeName === 'shape' && 'assetId' in record.props) assetsInUse.add(record.props.assetId)

      if (record.typeName === 'asset' || record.typeName === 'document') last.push(record)
      else if (!isCard(record)) step += writer.plain(record, text)
      else {
        yield* [step, ...(await writer.card(record))]
        step = ''
      }
    }
    yield step
  }

  const repository = hasSourceLinks ? metadata?.repository : undefined
  const drawroom = metadata && compact({ ...metadata, relations, repository })
  for (const record of last) {
    if (record.typeName === 'document')
      yield writer.plain({ ...record, meta: { ...record.meta, drawroom } } as TLRecord)
    else if (assetsInUse.has(record.id)) yield* await writer.asset(record)
  }
  yield TLDR_END
}
