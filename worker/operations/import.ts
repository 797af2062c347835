import { isUtf8 } from 'node:buffer'
import type { TLRecord } from '@tldraw/tlschema'
import type { DrawRequest } from '../../canvas/draw/draw.ts'
import { leanTldr, type LeanTldr } from '../../canvas/formats/lean-tldr.ts'
import type { Drawing } from '../../canvas/formats/read-tldr.ts'
import { videoDrawing } from '../../canvas/formats/video-drawing.ts'
import { mediaOf, withMedia } from '../../canvas/schema.ts'
import { isCardType } from '../../protocol/cards.ts'
import {
  diagramKindOf,
  isDrawingKind,
  looksLikeMermaid,
  noteOnUnread,
  unreadFormatOf,
} from '../../protocol/file-formats.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import type { IMPORT_KINDS } from '../../protocol/operations/import.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { withCardRestored } from '../cards/embed-cards.ts'
import { blamingFile, cardFromFile, textOf } from '../cards/from-file.ts'
import type { Env } from '../env.ts'
import { inspectMedia } from '../uploads/inspect.ts'
import { Uploads } from '../uploads/uploads.ts'
import { onBoard, withoutKey, type Handler } from './call.ts'
import { diagramsIn, sourceIn } from './diagrams-in-file.ts'
import { completed, invokeDrawing } from './draw.ts'
import { storeRelations } from './library.ts'

const EXTENSIONS: [RegExp, (typeof IMPORT_KINDS)[number]][] = [
  [/\.(png|jpe?g|gif|webp|avif|svg)$/i, 'image'],
  [/\.(mp4|m4v|webm|mov)$/i, 'video'],
]

export const importFile: Handler<'import'> = (call, input) => {
  const { name, content, page, diagram, replace, expect, updatedAt, follows, id: shapeId, in: frame } = input
  const bytes = content === undefined ? (call.file ?? new Uint8Array()) : new TextEncoder().encode(content)
  // A file that is given a shape's id is to be that one shape.
  const kind =
    input.kind ??
    ((shapeId ?? frame) && !/\.(tldr|mmd|mermaid)\b/i.test(name) ? undefined : diagramKindOf(name, bytes)) ??
    EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1]
  const isCard = !kind || (kind !== 'mermaid' && isCardType(kind))
  const misplaced = Object.entries({ id: shapeId, in: frame }).find(([, value]) => value !== undefined)
  if (misplaced && !isCard && kind !== 'image')
    throw new Problem('bad_input', 'it goes with a card or an image.', misplaced[0])
  if (replace && (kind !== 'tldr' || page !== undefined))
    throw new Problem(
      'bad_input',
      'only a .tldr file replaces a board, and it replaces every page.',
      'replace',
    )
  if (expect !== undefined && !replace) throw new Problem('bad_input', 'it goes with `replace`.', 'expect')
  // A file that a card follows may well be emptied.
  if (bytes.length === 0 && !(isCard && shapeId))
    throw new Problem('bad_file', `${quote(name)} is empty. Send the file's bytes as the body.`)
  if (kind !== 'tldr' && bytes.length > LIMITS.importBytes)
    throw new Problem('too_large', `A file is ${megabytes(LIMITS.importBytes)} at most.`)
  const stem =
    name
      .replace(/^.*[\\/]|\.[^.]*$/g, '')
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/^[-_]+|-+$/g, '')
      .slice(0, 24)
      .toWellFormed() || 'd'

  return onBoard(call, async (id) => {
    const uploads = new Uploads(call.env, id)
    const draw = async (request: DrawRequest): Promise<Output<'import'>> =>
      completed(call, id, await invokeDrawing(call, id, 'draw', request, uploads))
    const add = async (drawing: Drawing): Promise<Output<'import'>> => {
      const { relations, ...reply } = await invokeDrawing(
        call,
        id,
        'import',
        { drawing, page, replace, expect, updatedAt },
        uploads,
      )
      if (relations) await storeRelations({ ...withoutKey(call), board: id }, relations)
      return completed(call, id, reply)
    }
    if (isCard) {
      const card = await cardFromFile(uploads, bytes, name, kind, call.repairs)
      // The same file again is the same card.
      const own = `${stem}-${fingerprint(`${card.type} ${name} ${(card.text ?? card.src!).replace(/\r\n?/g, '\n')}`)}`
      const shapes = [{ ...card, id: shapeId ?? own, in: frame, follows }]
      const reply = await blamingFile(name, () => draw({ input: { shapes, page }, images: {} }))
      return { ...reply, notes: [...noteOnUnread(name), ...reply.notes] }
    }
    if (kind === 'image') {
      const image = await uploads.stage(bytes)
      const shape = {
        id: shapeId ?? `${stem}-${fingerprint(image.src)}`,
        in: frame,
        type: 'image',
        text: name,
        src: image.src,
      } as const
      return draw({ input: { shapes: [shape], page }, images: { [image.src]: image } })
    }
    if (kind === 'video') {
      const video = await uploads.stageMedia(bytes)
      if (!video.mimeType.startsWith('video/'))
        throw new Problem('bad_file', `${quote(name)} is an image, not a video.`)
      return add(videoDrawing(`${stem}-${fingerprint(video.src)}`, name, video))
    }
    if (kind === 'mermaid' || kind === 'diagram') {
      const text = textOf(bytes, name)
      const source = kind === 'diagram' ? await sourceIn(call.env, text, name) : undefined
      if (kind === 'diagram' && !source && !looksLikeMermaid(text.trim())) throw noSource(name)
      const diagrams = source ? [{ ...source, stem, name: diagram }] : diagramsIn(text, name, stem, diagram)
      return draw({ input: { page, diagram }, images: {}, diagrams })
    }

    const { read, whole } = await drawingIn(call.env, kind, bytes, name)
    const records: TLRecord[] = []
    for (const lean of read.records) {
      const record = await withCardRestored(uploads, whole(lean), read.repairs)
      records.push(await withImageStored(uploads, record, read.repairs))
    }
    return add({ ...read, records })
  })
}

function noSource(name: string): Problem {
  const format = unreadFormatOf(name)
  const why = format
    ? `is ${format}, which Drawroom does not read`
    : 'is not Graphviz, an SQL schema, a Compose file or Kubernetes manifests'
  return new Problem('bad_file', `${quote(name)} ${why}. Without \`kind\` it becomes a card.`)
}

async function drawingIn(
  { STUDIO }: Env,
  kind: string,
  bytes: Uint8Array,
  name: string,
): Promise<{ read: Drawing } & Pick<LeanTldr, 'whole'>> {
  if (isDrawingKind(kind)) {
    const isPng = kind === 'drawio' && bytes[0] === 0x89
    return {
      read: unwrap(await STUDIO.readDrawing(kind, isPng ? bytes : textOf(bytes, name))),
      whole: (record) => record,
    }
  }
  const { json, whole } = leanTldr(utf8Of(bytes, name))
  return { read: unwrap(await STUDIO.readTldr(json)), whole }
}

/** Only a file in another encoding is decoded whole, which a large one has no room for. */
const utf8Of = (bytes: Uint8Array, name: string): Uint8Array =>
  isUtf8(bytes) ? bytes : new TextEncoder().encode(textOf(bytes, name))

/** A drawing's embedded images and videos go to R2: as records they would be past the size of a row. */
async function withImageStored(uploads: Uploads, record: TLRecord, repairs: string[]): Promise<TLRecord> {
  const address = record.typeName === 'asset' ? (mediaOf(record) ?? '') : ''
  if (record.typeName !== 'asset' || !/^(data|asset):/.test(address)) return record
  const bytes = await uploads.bytesAt(address)
  const isMedia = bytes && (await inspectMedia(bytes))
  const isKept = bytes && address.length < LIMITS.recordBytes / 2
  if (!isMedia && !isKept) {
    const why = bytes ? 'is damaged' : 'is not in the file'
    repairs.push(
      `the ${record.type} ${quote('name' in record.props ? record.props.name : record.props.title, 60)} ${why} → an empty placeholder`,
    )
  }
  return withMedia(record, isMedia ? (await uploads.stageMedia(bytes)).src : isKept ? address : null)
}
