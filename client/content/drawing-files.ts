import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { call } from '../api.ts'
import { failureToast } from '../ui/toasts.ts'
import { addThroughServer, type Importer } from './importer.ts'

export const isDrawingFile = ({ name }: File): boolean => /\.(tldr(\.json)?|mmd|mermaid)$/i.test(name)

/** Adds a `.tldr` file, a Mermaid file or the diagrams of a Markdown file beside what is on the page. */
export async function importDrawingFile(importer: Importer, file: File, kind?: 'mermaid'): Promise<void> {
  const { name } = file
  const words = { progress: `Importing ${name}…`, changed: `${name} was imported with changes` }
  try {
    // Check here, since a browser reports a refusal in the middle of an upload as a lost connection.
    if (file.size > LIMITS.drawingBytes)
      throw new Problem('too_large', `A file is ${megabytes(LIMITS.drawingBytes)} at most.`)
    await addThroughServer(importer, words, (where) => call('import', { ...where, name, kind, file }))
  } catch (error) {
    importer.toasts.addToast({ ...failureToast(`${name} was not imported`, error), keepOpen: true })
  }
}
