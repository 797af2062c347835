import { diagramKindOf, HEAD_BYTES } from '../../protocol/file-formats.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import { Problem } from '../../protocol/problem.ts'
import { call } from '../api.ts'
import { failureToast } from '../ui/toasts.ts'
import { addThroughServer, type Importer } from './importer.ts'
import type { Spot } from './spot.ts'

export async function isDrawingFile(file: File): Promise<boolean> {
  // A folder cannot be read, and is refused as a card.
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0))
  return diagramKindOf(file.name, new Uint8Array(head)) !== undefined
}

/** Adds a drawing or a diagram at a spot, or with none beside what is on the page. */
export async function importDrawingFile(
  importer: Importer,
  file: File,
  { spot, ...fields }: Pick<Input<'import'>, 'kind' | 'diagram'> & { spot?: Spot },
): Promise<void> {
  const { name } = file
  const words = { progress: `Importing ${name}…`, changed: `${name} was imported with changes` }
  try {
    // Check here, since a browser reports a refusal in the middle of an upload as a lost connection.
    if (file.size > LIMITS.drawingBytes)
      throw new Problem('too_large', `A file is ${megabytes(LIMITS.drawingBytes)} at most.`)
    await addThroughServer(
      importer,
      words,
      (where) => call('import', { ...where, ...fields, name, file }),
      spot,
    )
  } catch (error) {
    importer.toasts.addToast({ ...failureToast(`${name} was not imported`, error), keepOpen: true })
  }
}
