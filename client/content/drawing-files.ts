import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { call, reasonOf } from '../api.ts'
import { addThroughServer, type Importer } from './importer.ts'

const MARKDOWN = ['.md', '.mdx', '.markdown']
export const DRAWING_EXTENSIONS = ['.tldr', '.tldr.json', '.mmd', '.mermaid', ...MARKDOWN]

const endsIn = ({ name }: File, extensions: string[]): boolean =>
  extensions.some((extension) => name.toLowerCase().endsWith(extension))

export const isDrawingFile = (file: File): boolean => endsIn(file, DRAWING_EXTENSIONS)

/** Adds a `.tldr` file, a Mermaid file or the diagrams of a Markdown file beside what is on the page. */
export async function importDrawingFile(importer: Importer, file: File): Promise<void> {
  const { name } = file
  const kind = endsIn(file, MARKDOWN) ? 'mermaid' : undefined
  const words = { progress: `Importing ${name}…`, changed: `${name} was imported with changes` }
  try {
    // A browser reports a refusal that comes in the middle of an upload as a lost connection.
    if (file.size > LIMITS.importBytes)
      throw new Problem('too_large', `A file is ${megabytes(LIMITS.importBytes)} at most.`)
    await addThroughServer(importer, words, (where) => call('import', { ...where, name, kind, file }))
  } catch (error) {
    importer.toasts.addToast({
      severity: 'error',
      title: `${name} was not imported`,
      description: reasonOf(error),
      keepOpen: true,
    })
  }
}
