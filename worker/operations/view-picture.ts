import { boundsOfPicture } from '../../canvas/render/subject.ts'
import type { PictureContent } from '../../durable-objects/board/drawing/picture-content.ts'
import type { BoardView } from '../../protocol/apps.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { unwrap } from '../../protocol/problem.ts'
import type { Env } from '../env.ts'
import { bytesInBase64, withUploads } from './export.ts'
import { visionScaleFor } from './picture-scale.ts'

type Picture = Pick<BoardView, 'svg' | 'fonts'>

interface Wanted {
  board: string
  content: PictureContent
  theme: 'light' | 'dark'
  /** The key of the fonts that the view has. */
  heldFonts?: string
}

/** Characters for the SVG around a PNG. */
const WRAPPER_LENGTH = 500

/** A page's picture in `room` characters of JSON: vectors if they fit, as they stay sharp at any zoom, or else pixels. */
export const pictureWithin = async (env: Env, wanted: Wanted, room: number): Promise<Picture> =>
  (await asVectors(env, wanted, room)) ?? asPixels(env, wanted, room)

async function asVectors(
  env: Env,
  { board, content, theme, heldFonts }: Wanted,
  room: number,
): Promise<Picture | undefined> {
  // A shape's SVG is about as long as its record, so a page that is far too large is not drawn twice.
  if (JSON.stringify(content.records).length > 3 * room) return undefined
  let left = bytesInBase64(room)
  const request = await withUploads(env, board, content, 'svg', (bytes) => (left -= bytes) >= 0)
  if (left < 0) return undefined
  const drawn = await env.STUDIO.compactSvg({ ...request, theme })
  if ('problem' in drawn && drawn.problem.code === 'too_large') return undefined
  const { svg, style } = unwrap(drawn)
  const key = fingerprint(style)
  const picture = { svg, fonts: { key, style: key === heldFonts ? undefined : style } }
  return JSON.stringify(picture).length <= room ? picture : undefined
}

async function asPixels(
  env: Env,
  { board, content, theme, heldFonts = '' }: Wanted,
  room: number,
): Promise<Picture> {
  const request = await withUploads(env, board, content, 'png')
  const bounds = boundsOfPicture(content.entries)
  const { bytes } = unwrap(
    await env.STUDIO.compactPng(
      { ...request, theme },
      visionScaleFor(bounds),
      bytesInBase64(room - WRAPPER_LENGTH),
    ),
  )
  const size = `width="${bounds.w}" height="${bounds.h}"`
  const image = `<image ${size} preserveAspectRatio="none" href="data:image/png;base64,${bytes.toBase64()}"/>`
  // The view keeps the fonts that it has, for when the page fits again.
  return {
    svg: `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${bounds.w} ${bounds.h}">${image}</svg>`,
    fonts: { key: heldFonts },
  }
}
