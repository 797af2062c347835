import type { TLRecord } from '@tldraw/tlschema'
import { toDrawio } from '../../canvas/exporters/drawio.ts'
import { toExcalidraw } from '../../canvas/exporters/excalidraw.ts'
import { exportTldr } from '../../canvas/formats/tldr.ts'
import { linkOf, placeInProject } from '../../protocol/links.ts'
import { compact, type Metadata } from '../../protocol/metadata.ts'
import type { Rect } from '../../shapes/geometry.ts'
import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import { boundsOfPicture } from '../../canvas/render/subject.ts'
import type { PictureContent } from '../../durable-objects/board/drawing/picture-content.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { linesOfOmissions } from '../../protocol/omissions.ts'
import type { Input } from '../../protocol/operations.ts'
import { type ExportedFile, MEDIA_TYPES } from '../../protocol/operations/export.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { extrasOf, withStandIns } from '../cards/embed-cards.ts'
import { allowanceFor, embedImages } from '../uploads/embed-images.ts'
import { Uploads } from '../uploads/uploads.ts'
import { invoke, onBoard, withoutKey, type Call, type Handler } from './call.ts'
import { callCatalog } from './library.ts'
import { exportScaleFor, LEGIBLE, visionScaleFor } from './picture-scale.ts'

const encoder = new TextEncoder()

/** What a picture is of, with the images and the long texts that are in R2. */
export const withUploads = async (
  uploads: Uploads,
  { entries, records, surroundings, repository, marks }: PictureContent,
  format: string,
  fits: (bytes: number) => boolean,
): Promise<Omit<PictureRequest, 'theme'>> => ({
  ...{ entries, records, repository, marks },
  cards: await extrasOf(uploads, records, surroundings, format, fits),
  images: await embedImages(uploads, records, format, fits),
})

/** A PNG keeps to `mostBytes`, if that is given. */
export function exportBoard(
  call: Call,
  {
    format,
    ids,
    page,
    theme = 'light',
    scale: asked,
    shrink,
    background,
    view: area,
    compare,
    compareTo,
    captures,
  }: Input<'export'>,
  mostBytes?: number,
): Promise<ExportedFile> {
  return onBoard(call, async (id) => {
    const uploads = new Uploads(call.env, id)
    const fits = allowanceFor(format)
    const fileOf = (title: string, bytes: Uint8Array, caption?: string): ExportedFile => ({
      name: `${title}.${format === 'mermaid' ? 'mmd' : format}`,
      type: MEDIA_TYPES[format],
      bytes,
      caption,
    })
    if (format === 'mermaid') {
      const { title, text } = await invoke(call, id, 'mermaid', { ids, page })
      return fileOf(title, encoder.encode(text), text)
    }
    if (format === 'excalidraw' || format === 'drawio') {
      const { title, pages, assets, icons } = await invoke(call, id, 'foreignPages', { ids, page })
      const images = { ...icons, ...(await embedImages(uploads, assets, 'tldr', allowanceFor('tldr'))) }
      return fileOf(title, encoder.encode((format === 'drawio' ? toDrawio : toExcalidraw)(pages, images)))
    }

    if (format === 'tldr') {
      const { title, metadata, records: drawn } = await invoke(call, id, 'file', { ids, page })
      const records = await withMetadata({ ...call, board: id }, drawn, metadata)
      const images = await embedImages(uploads, records, format, fits)
      return fileOf(title, exportTldr(await withStandIns(uploads, records, fits), images))
    }

    const [x, y, w, h] = area?.split(',').map(Number) ?? []
    const view = area ? ({ x, y, w, h } as Rect) : undefined
    if (view && Math.max(view.w / view.h, view.h / view.w) > LIMITS.picturePixels)
      throw new Problem('bad_input', 'it is too thin to show.', 'view')
    const { title, clock, lints, ...subject } = await (compare
      ? invoke(call, id, 'comparison', { compare, compareTo, page })
      : invoke(call, id, 'picture', { ids, page, view }))
    if (captures === false) for (const around of Object.values(subject.surroundings)) delete around.capture
    const request = { ...(await withUploads(uploads, subject, format, fits)), theme, view, background }
    if (format === 'svg') {
      const { svg, omissions } = unwrap(await call.env.STUDIO.svg(request))
      return { ...fileOf(title, encoder.encode(svg)), omissions }
    }

    const bounds = view ?? boundsOfPicture(subject.entries)
    const { bytes, scale, omissions } = unwrap(
      await (mostBytes
        ? call.env.STUDIO.compactPng(request, visionScaleFor(bounds), mostBytes)
        : call.env.STUDIO.png(
            request,
            exportScaleFor(bounds, asked ?? (view && visionScaleFor(bounds)), shrink),
          )),
    )
    const caption = [
      subject.entries.length > 0
        ? `The area ${[bounds.x, bounds.y, bounds.w, bounds.h].join()} at ${Number(scale.toPrecision(2))}x, clock ${clock}.`
        : 'The page is empty.',
      ...(scale < LEGIBLE ? ['Text is too small to read at this size; look at some ids.'] : []),
      ...linesOfOmissions(omissions),
      ...(lints.length > 0 ? lints.map((lint) => `lint ${lint}`) : ['No lints.']),
    ]
    return { ...fileOf(title, bytes, caption.join('\n')), omissions }
  })
}

/** Puts a board's metadata, with its relations, in the document record. A part of a board has none. */
async function withMetadata(
  call: Call,
  records: TLRecord[],
  metadata: Metadata | undefined,
): Promise<TLRecord[]> {
  const { relations = {}, kinds } =
    metadata && !call.caller.actor.guest ? await callCatalog(withoutKey(call), 'exportRelations', {}) : {}
  const standing = records.flatMap(({ id }) => (relations[id] ? [[id, relations[id]]] : []))
  const hasSourceLinks = records.some((record) => placeInProject(linkOf(record)))
  const drawroom =
    metadata &&
    compact({
      ...metadata,
      relations: Object.fromEntries(standing),
      kinds,
      repository: hasSourceLinks ? metadata.repository : undefined,
    })
  return records.map((record) =>
    record.typeName === 'document' ? ({ ...record, meta: { ...record.meta, drawroom } } as TLRecord) : record,
  )
}

/** Characters of a chat's result that are left for a picture's caption and lints. */
const CAPTION_ROOM = 16_000

export const bytesInBase64 = (characters: number): number => Math.floor(characters / 4) * 3

export const look: Handler<'look'> = (call, input) =>
  exportBoard(
    call,
    { ...input, format: 'png' },
    call.isInChat ? bytesInBase64(LIMITS.chatResultLength - CAPTION_ROOM) : LIMITS.lookBytes,
  )
