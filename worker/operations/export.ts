import { Buffer } from 'node:buffer'
import { toDrawio } from '../../canvas/exporters/drawio.ts'
import { toExcalidraw } from '../../canvas/exporters/excalidraw.ts'
import type { Rect } from '../../shapes/geometry.ts'
import type { PictureRequest } from '../../canvas/render/render-svg.tsx'
import { boundsOfPicture } from '../../canvas/render/subject.ts'
import type { Png } from '../../canvas/studio-api.ts'
import type { PictureContent } from '../../durable-objects/board/drawing/picture-content.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { linesOfOmissions } from '../../protocol/omissions.ts'
import type { Input } from '../../protocol/operations.ts'
import { type ExportedFile, MEDIA_TYPES } from '../../protocol/operations/export.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { extrasOf } from '../cards/embed-cards.ts'
import { allowanceFor, embedAsDataUrls, embedImages } from '../uploads/embed-images.ts'
import { Uploads } from '../uploads/uploads.ts'
import { invoke, onBoard, type Call, type Handler } from './call.ts'
import { exportScaleFor, LEGIBLE, visionScaleFor } from './picture-scale.ts'
import type { Env } from '../env.ts'
import { embedAsFiles } from '../uploads/picture-images.ts'

const encoder = new TextEncoder()

/** What a picture is of, with the images and the long texts that are in R2. */
export async function withUploads(
  env: Env,
  board: string,
  { entries, records, surroundings, repository, marks }: PictureContent,
  format: string,
  fits = allowanceFor(format),
): Promise<Omit<PictureRequest, 'theme'>> {
  const uploads = new Uploads(env, board)
  const files = {}
  const embed = format === 'png' ? embedAsFiles(env, board, files, fits) : embedAsDataUrls(uploads, fits)
  return {
    ...{ entries, records, repository, marks, files },
    cards: await extrasOf(uploads, records, surroundings, embed, fits),
    images: await embedImages(embed, records, 'picture'),
  }
}

async function wholePng({ STUDIO }: Env, request: PictureRequest, scale: number): Promise<Png> {
  const parts: Uint8Array[] = []
  const omissions = unwrap(await STUDIO.png(request, scale, async (part) => void parts.push(part)))
  return { bytes: Buffer.concat(parts), scale, omissions }
}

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
      const embed = embedAsDataUrls(new Uploads(call.env, id), allowanceFor(format))
      const images = { ...icons, ...(await embedImages(embed, assets, 'copy')) }
      return fileOf(title, encoder.encode((format === 'drawio' ? toDrawio : toExcalidraw)(pages, images)))
    }

    const [x, y, w, h] = area?.split(',').map(Number) ?? []
    const view = area ? ({ x, y, w, h } as Rect) : undefined
    if (view && Math.max(view.w / view.h, view.h / view.w) > LIMITS.picturePixels)
      throw new Problem('bad_input', 'it is too thin to show.', 'view')
    const { title, clock, lints, ...subject } = await (compare
      ? invoke(call, id, 'comparison', { compare, compareTo, page })
      : invoke(call, id, 'picture', { ids, page, view }))
    if (captures === false) for (const around of Object.values(subject.surroundings)) delete around.capture
    const request = { ...(await withUploads(call.env, id, subject, format)), theme, view, background }
    if (format === 'svg') {
      const { svg, omissions } = unwrap(await call.env.STUDIO.svg(request))
      return { ...fileOf(title, encoder.encode(svg)), omissions }
    }

    const bounds = view ?? boundsOfPicture(subject.entries)
    const { bytes, scale, omissions } = mostBytes
      ? unwrap(await call.env.STUDIO.compactPng(request, visionScaleFor(bounds), mostBytes))
      : await wholePng(
          call.env,
          request,
          exportScaleFor(bounds, asked ?? (view && visionScaleFor(bounds)), shrink),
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

/** Characters of a chat's result that are left for a picture's caption and lints. */
const CAPTION_ROOM = 16_000

export const bytesInBase64 = (characters: number): number => Math.floor(characters / 4) * 3

export const look: Handler<'look'> = (call, input) =>
  exportBoard(
    call,
    { ...input, format: 'png' },
    call.isInChat ? bytesInBase64(LIMITS.chatResultLength - CAPTION_ROOM) : LIMITS.lookBytes,
  )
