import type { DrawRequest } from '../../canvas/draw/draw.ts'
import type { Drawing } from '../../canvas/formats/read-tldr.ts'
import { videoDrawing } from '../../canvas/formats/video-drawing.ts'
import { isCardType } from '../../protocol/cards.ts'
import {
  diagramKindOf,
  type DrawingKind,
  looksLikeMermaid,
  noteOnUnread,
  unreadFormatOf,
} from '../../protocol/file-formats.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { IMPORT_KINDS } from '../../protocol/operations/import.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { blamingFile, cardFromFile, textOf } from '../cards/from-file.ts'
import { Uploads } from '../uploads/uploads.ts'
import { boardIdOf, type Call, onBoard, type Handler } from './call.ts'
import { diagramsIn, sourceIn } from './diagrams-in-file.ts'
import { completed, invokeDrawing } from './draw.ts'
import { storeRelations } from './library.ts'
import { IncomingFile } from '../incoming-file.ts'
import { EmbeddedContents } from '../tldr/embedded-contents.ts'
import { drawingsInTldr, packDrawing } from '../tldr/import-tldr.ts'

const EXTENSIONS: [RegExp, (typeof IMPORT_KINDS)[number]][] = [
  [/\.(png|jpe?g|gif|webp|avif|svg)$/i, 'image'],
  [/\.(mp4|m4v|webm|mov)$/i, 'video'],
]

export const importFile: Handler<'import'> = (call, { content, ...input }) => {
  const file = new IncomingFile(content === undefined ? (call.body ?? null) : new Blob([content]).stream())
  return importFrom(call, input, file).finally(() => file.release())
}

/** The call, with the file that has been read as a part of the request that its key stands for. */
function withDigest(call: Call, file: IncomingFile): Call {
  const { key } = call.caller
  return {
    ...call,
    caller: { ...call.caller, key: key && { ...key, request: `${key.request} ${file.digest()}` } },
  }
}

async function importFrom(
  given: Call,
  input: Omit<Input<'import'>, 'content'>,
  file: IncomingFile,
): Promise<Output<'import'>> {
  const { name, page, diagram, replace, expect, updatedAt, follows, id: shapeId, in: frame } = input
  const head = await file.head()
  // A file that is given a shape's id is to be that one shape.
  const kind =
    input.kind ??
    ((shapeId ?? frame) && !/\.(tldr|mmd|mermaid)\b/i.test(name) ? undefined : diagramKindOf(name, head)) ??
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
  if (head.length === 0 && !(isCard && shapeId))
    throw new Problem('bad_file', `${quote(name)} is empty. Send the file's bytes as the body.`)

  const contentsFor = (id: string): EmbeddedContents => new EmbeddedContents(() => new Uploads(given.env, id))
  async function add(
    id: string,
    parts: AsyncIterable<Drawing> | Drawing[],
    contents: EmbeddedContents,
  ): Promise<Output<'import'>> {
    const drawing = await packDrawing(parts, contents)
    const call = withDigest(given, file)
    const { relations, ...reply } = await invokeDrawing(
      call,
      id,
      'import',
      { drawing, page, replace, expect, updatedAt },
      contents.uploads,
    )
    if (relations) await storeRelations({ ...call, board: id }, relations)
    return completed(call, id, reply)
  }

  if (kind === 'tldr') {
    // The file can be read only once, and what it embeds is stored as it comes, so the board is found first.
    const id = await boardIdOf(given)
    const contents = contentsFor(id)
    return add(id, drawingsInTldr(given.env, file, name, contents), contents)
  }

  const bytes = await file.bytes(LIMITS.importBytes)
  const call = withDigest(given, file)
  const stem =
    name
      .replace(/^.*[\\/]|\.[^.]*$/g, '')
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/^[-_]+|-+$/g, '')
      .slice(0, 24)
      .toWellFormed() || 'd'

  return onBoard(call, async (id) => {
    const contents = contentsFor(id)
    const { uploads } = contents
    const draw = async (request: DrawRequest): Promise<Output<'import'>> =>
      completed(call, id, await invokeDrawing(call, id, 'draw', request, uploads))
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
      return add(id, [videoDrawing(`${stem}-${fingerprint(video.src)}`, name, video)], contents)
    }
    if (kind === 'mermaid' || kind === 'diagram') {
      const text = textOf(bytes, name)
      const source = kind === 'diagram' ? await sourceIn(call.env, text, name) : undefined
      if (kind === 'diagram' && !source && !looksLikeMermaid(text.trim())) throw noSource(name)
      const diagrams = source ? [{ ...source, stem, name: diagram }] : diagramsIn(text, name, stem, diagram)
      return draw({ input: { page, diagram }, images: {}, diagrams })
    }

    const isPng = kind === 'drawio' && bytes[0] === 0x89
    return add(
      id,
      [unwrap(await call.env.STUDIO.readDrawing(kind as DrawingKind, isPng ? bytes : textOf(bytes, name)))],
      contents,
    )
  })
}

function noSource(name: string): Problem {
  const format = unreadFormatOf(name)
  const why = format
    ? `is ${format}, which Drawroom does not read`
    : 'is not Graphviz, an SQL schema, a Compose file or Kubernetes manifests'
  return new Problem('bad_file', `${quote(name)} ${why}. Without \`kind\` it becomes a card.`)
}
