import { getArrowBindings, type TLArrowShape } from 'tldraw'
import type { ArrowInput } from '../../protocol/operations/draw.ts'
import type { Entry } from '../outline/entry.ts'
import type { Job } from './job.ts'

/** Removes shapes with their contents, and with the arrows that would be left pointing at nothing. */
export function removeShapes(job: Job, names: string[]): void {
  const { canvas } = job
  const { outline } = canvas
  const named = names.flatMap((name) => outline.named(name) ?? [])
  if (named.length === 0) return
  const shapes = named.flatMap((entry) => [entry, ...outline.descendantsOf(entry.id)])
  const arrows = shapes.flatMap(({ id }): Entry[] => outline.arrowsOf(id))
  const ids = [...new Set([...arrows, ...shapes].map(({ id }) => id))]
  for (const { id } of named) job.named.add(id)
  canvas.edit(ids, (editor) => {
    // Delete the bindings first, or tldraw would compute a new end point for each arrow that is about to go.
    const bindings = ids.flatMap((id) => editor.getBindingsFromShape(id, 'arrow'))
    canvas.records.writeRaw([], bindings)
    editor.deleteShapes(ids)
  })
}

/** Unbinds the arrow ends that the call redirects, so that removing their old shapes does not remove the arrows. */
export function releaseEnds({ canvas }: Job, arrows: ArrowInput[]): void {
  for (const { id, from, to } of arrows) {
    const entry = id === undefined ? undefined : canvas.outline.named(id)
    if (!entry?.arrow) continue
    const { start, end } = getArrowBindings(canvas.editor, canvas.shape<TLArrowShape>(entry.id))
    const released = [start, end].flatMap((binding) => {
      const name = binding === start ? from : to
      return binding && name !== undefined && canvas.outline.named(name)?.id !== binding.toId ? [binding] : []
    })
    canvas.edit([], () => canvas.records.writeRaw([], released))
  }
}
