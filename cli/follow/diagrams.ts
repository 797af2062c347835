import { posix } from 'node:path'
import { diagramNameOf, sourceFormatOf } from '../../protocol/file-formats.ts'
import { stampDiagramFile } from '../sources/diagram-files.ts'
import type { Content } from './content.ts'
import type { Follower } from './follower.ts'

/** Whether a file shows as a diagram. A Graphviz file always does, and another source once it has been drawn. */
export async function isDiagram(
  { board, drawsSources }: Follower,
  path: string,
  file: Content,
): Promise<boolean> {
  const text = /\.(dot|gv|sql|ya?ml)$/i.test(path) ? (file.text ?? new TextDecoder().decode(file.bytes)) : ''
  const format = text && sourceFormatOf(path, text)
  if (!format || format === 'dot' || drawsSources) return Boolean(format)
  const { shapes } = await board.call('shapes', { board: board.id })
  return shapes.some(({ id }) => id.startsWith(`${diagramNameOf(path)}.`))
}

export async function redrawDiagram(
  { connection, board }: Follower,
  path: string,
  file: Content,
): Promise<void> {
  const [name, diagram] = [posix.basename(path), diagramNameOf(path)]
  await board.call('import', {
    board: board.id,
    kind: 'diagram',
    diagram,
    name,
    file: new Blob([file.bytes]),
  })
  await stampDiagramFile(connection, board.id, diagram, path)
}
