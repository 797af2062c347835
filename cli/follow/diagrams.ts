import { posix } from 'node:path'
import { diagramNameOf, sourceFormatOf } from '../../protocol/file-formats.ts'
import { stampDiagramFile } from '../sources/diagram-files.ts'
import type { Content } from './content.ts'
import type { Follower } from './follower.ts'

/** Draws a followed file's diagram again. A Graphviz file always has one, and another source once it has been drawn. */
export async function redrawDiagram(
  { connection, board, drawsSources }: Follower,
  path: string,
  file: Content,
): Promise<void> {
  const name = posix.basename(path)
  const text = /\.(dot|gv|sql|ya?ml)$/i.test(name) ? (file.text ?? new TextDecoder().decode(file.bytes)) : ''
  const format = text && sourceFormatOf(name, text)
  if (!format) return
  const diagram = diagramNameOf(path)
  const isDrawn = async (): Promise<boolean> =>
    (await board.call('shapes', { board: board.id })).shapes.some(({ id }) => id.startsWith(`${diagram}.`))
  if (format !== 'dot' && !drawsSources && !(await isDrawn())) return
  await board.call('import', {
    board: board.id,
    kind: 'diagram',
    diagram,
    name,
    file: new Blob([file.bytes]),
  })
  await stampDiagramFile(connection, board.id, diagram, path)
}
