import { Box, type Editor, type TLInstancePresence, type TLPageId, type TLShapeId } from 'tldraw'

export interface Drawing {
  agent: string
  page: TLPageId
  /** The bounds of each shape that it drew or changed. */
  boxes: Box[]
}

/** Milliseconds by which an agent's edit and its cursor may arrive apart. A tab that is alone syncs once a second. */
const TOGETHER = 3000
/** How far the cursor may be from a shape that this browser measures a little differently. */
const SLACK = 32

/**
 * Reports each edit by an agent. Sync does not say whose a change is, but the server puts an agent's
 * cursor on the last shape that it drew, so a change is the agent's if that cursor lands on it.
 */
export function watchDrawings(editor: Editor, onDrawing: (drawing: Drawing) => void): () => void {
  let moved: { presence: TLInstancePresence; at: number } | undefined
  let changed: { ids: TLShapeId[]; at: number } | undefined
  return editor.store.listen(
    ({ changes }) => {
      const at = Date.now()
      const records = [
        ...Object.values(changes.added),
        ...Object.values(changes.updated).map(([, after]) => after),
      ]
      const ids = records.flatMap((record) => (record.typeName === 'shape' ? [record.id] : []))
      if (ids.length > 0) changed = { ids, at }
      for (const record of records)
        if (record.typeName === 'instance_presence' && record.meta.agent) moved = { presence: record, at }
      if (!moved || !changed || Math.abs(moved.at - changed.at) > TOGETHER) return

      const { cursor, currentPageId: page, userName: agent } = moved.presence
      const boxes = changed.ids
        .filter((id) => editor.getAncestorPageId(id) === page)
        .flatMap((id) => editor.getShapePageBounds(id) ?? [])
      if (!cursor || !boxes.some((box) => Box.ContainsPoint(box, cursor, SLACK))) return
      moved = changed = undefined
      onDrawing({ agent, page, boxes })
    },
    { source: 'remote' },
  )
}
