import type { ReactElement } from 'react'
import { EMOJI_INDEX, emojiFile, emojiKey } from '../text/font-files.ts'
import { loadedJson } from '../text/fonts.ts'
import type { Piece } from '../text/set-text.ts'
import { EMOJI_ADVANCE, glyphsOf } from '../text/shape-run.ts'

/** How a browser slants a font that has no italic. */
const SLANT = -14
const EMOJI = { grid: 36, size: 1.14, above: 0.93 }

/**
 * Draws text as paths, from the start of its baseline. The rasteriser would choose its own fallback fonts and
 * directions, and has no colour fonts, so all but plain text is drawn this way. Returns undefined for an
 * emoji that has no picture.
 */
export function glyphsPicture(piece: Piece, fontSize: number): ReactElement | undefined {
  const { text, item, face } = piece
  if (item.source === 'emoji') {
    const key = emojiKey(text)
    const file = emojiFile(key)
    const art = loadedJson<string[]>(EMOJI_INDEX)?.includes(file)
      ? loadedJson<Record<string, string>>(file)?.[key]
      : undefined
    const place = `translate(${((EMOJI_ADVANCE - EMOJI.size) / 2) * fontSize} ${-EMOJI.above * fontSize}) scale(${(EMOJI.size * fontSize) / EMOJI.grid})`
    // The art is a file of our own build, not a user's.
    return art ? <g transform={place} fill="#000" dangerouslySetInnerHTML={{ __html: art }} /> : undefined
  }
  if (!item.face) return undefined
  let pen = 0
  const path = glyphsOf(text, item, face).map(({ id, advance, dx, dy }) =>
    item.face!.outline(id, face.bold, (pen += advance) - advance + dx, dy, fontSize),
  )
  return (
    <path
      d={path.join('')}
      transform={face.italic && item.source === 'fallback' ? `skewX(${SLANT})` : undefined}
    />
  )
}
