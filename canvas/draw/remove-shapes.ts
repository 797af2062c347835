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
    // Without their bindings first, tldraw would work out a resting place for each arrow that is about to go.
    const bindings = ids.flatMap((id) => editor.getBindingsFromShape(id, 'arrow'))
    canvas.records.writeRaw([], bindings)
    editor.deleteShapes(ids)
  })
}
