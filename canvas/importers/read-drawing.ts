import type { DrawingKind } from '../../protocol/file-formats.ts'
import type { Drawing } from '../formats/read-tldr.ts'
import type { FontLoader } from '../text/fonts.ts'
import { readDrawio } from './drawio/read.ts'
import { readExcalidraw } from './excalidraw/read.ts'
import { Omissions } from './foreign-drawing.ts'
import { readJsonCanvas } from './json-canvas.ts'
import { writeDrawing } from './write-drawing.ts'

/** Reads another program's drawing as records, or throws a `Problem` that says what is wrong with it. Only a PNG comes as bytes. */
export async function readDrawing(
  kind: DrawingKind,
  file: string | Uint8Array,
  fonts: FontLoader,
): Promise<Drawing> {
  const omissions = new Omissions()
  const pages =
    kind === 'drawio'
      ? await readDrawio(file, omissions)
      : (kind === 'canvas' ? readJsonCanvas : readExcalidraw)(String(file), omissions)
  return writeDrawing(pages, omissions, fonts)
}
