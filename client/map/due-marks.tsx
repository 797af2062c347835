import type { ReactNode } from 'react'
import { createShapeId, useEditor } from 'tldraw'
import { useLibrary } from '../library/use-library.ts'
import { OnShape } from '../panel/on-shape.tsx'
import type { Region } from './layout.ts'

/** How much is due for review on each board, and in each collapsed folder. */
export function DueMarks({ regions }: { regions: Region[] }): ReactNode {
  const editor = useEditor()
  const counts = useLibrary('listReviews', { limit: 0 }).data?.boards ?? []
  return regions.map(({ id, boards, board, folder }) => {
    const own = counts.filter((each) => boards.includes(each.board))
    const due = own.reduce((sum, each) => sum + each.due, 0)
    return (
      due > 0 && (
        <OnShape key={id} record={createShapeId(id)} className="map-due" hasControls>
          <a
            className="library-due"
            href={`/review?board=${own[0]!.board}`}
            aria-label={`${due} due in ${board?.title ?? folder!.name}`}
            draggable={false}
            onPointerDown={editor.markEventAsHandled}
          >
            {due} due
          </a>
        </OnShape>
      )
    )
  })
}
