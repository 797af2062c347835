import { parseSource } from '../../protocol/links.ts'
import { sourceKeyOf, type Stamp } from '../../protocol/metadata.ts'
import { clientOf } from '../caller.ts'
import type { Connection } from '../connection.ts'
import { ProjectFiles } from './project-files.ts'
import { inspect } from './survey.ts'

/** Diagrams that are drawn from a file of the project. */

/** Records what a diagram was drawn from, so that `drawroom check` sees when the file changes. */
export async function stampDiagram(
  { own }: Connection,
  board: string,
  diagram: string,
  stamp: Stamp,
): Promise<void> {
  const sources = { [sourceKeyOf('diagram', diagram)]: { validated: stamp, current: stamp } }
  if (own?.mirror) await clientOf(own.url, own.mirror)('reportProject', { board, sources })
}

/** Does nothing for a file that a clone would lack. */
export async function stampDiagramFile(
  connection: Connection,
  board: string,
  diagram: string,
  path: string,
): Promise<void> {
  const place = parseSource(path)
  const finding =
    place &&
    inspect(new ProjectFiles(connection.project.root), { kind: 'diagram', owner: diagram, link: path }, place)
  if (finding?.now?.text) await stampDiagram(connection, board, diagram, finding.now.stamp)
}
