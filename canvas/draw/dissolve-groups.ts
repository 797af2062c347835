import { idsOf } from '../../protocol/lists.ts'
import type { Job } from './job.ts'

/** Ungroups each group that the call left with fewer than two members, as tldraw does after a person's edit. */
export function dissolveGroups({ canvas }: Job): void {
  const { outline } = canvas
  const innermostFirst = outline
    .changed()
    .filter(({ type }) => type === 'group')
    .toSorted((a, b) => outline.ancestorsOf(b).length - outline.ancestorsOf(a).length)
  for (const { id } of innermostFirst) {
    const members = idsOf(outline.childrenOf(id))
    if (members.length > 1) continue
    const { parent, z } = canvas.entry(id)
    canvas.edit([id, ...members], (editor) => editor.reparentShapes(members, parent, z).deleteShapes([id]))
  }
}
