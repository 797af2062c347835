import { join } from 'node:path'
import { clientOf } from '../caller.ts'
import { parseDrawing } from '../mirror/drawing.ts'
import { bytesOf, stampOf } from '../mirror/folder.ts'
import { readState } from '../mirror/state.ts'
import type { Project } from '../project.ts'
import type { Ready } from '../server/claim.ts'
import { flagChangedCode } from './report.ts'
import { inspectAll, usesIn } from './survey.ts'

/** Returns a function that flags the shapes whose linked files have been written since it last ran. */
export function codeWatcherFor(project: Project, server: Ready): () => Promise<void> {
  const call = clientOf(server.url, server.mirror ?? {})
  const seen = new Map<string, string>()
  return async () => {
    const { bases, files } = readState(project)
    for (const [board, { name }] of Object.entries(bases)) {
      const file = files.find((each) => each.name === name)
      const linked = file?.summary?.linked ?? []
      // The fingerprints are in the board's file, so a checkout of that counts too.
      const state = [file?.summary?.stamps, ...linked.map((path) => stampOf(join(project.root, path)))].join()
      if (linked.length === 0 || seen.get(board) === state) continue
      const uses = usesIn(parseDrawing(bytesOf(project, file!), name)).filter(({ kind }) => kind === 'link')
      await flagChangedCode(call, board, inspectAll(project.root, uses))
      seen.set(board, state)
    }
  }
}
