import type { Editor, TLPageId, TLShapeId } from 'tldraw'
import { MARKS_PARAMETER } from '../../protocol/marks.ts'
import { markedCard } from '../cards/marked-card.ts'
import { linkedComment } from '../comments/open-thread.ts'
import { showShapes } from '../panel/shape-chips.tsx'

/** Shows what an address on this board names: a page, some shapes, a comment, or a passage of a card. */
export function showLinked(editor: Editor, asked: URLSearchParams, isArrival = false): void {
  const page = editor.getPage((asked.get('page') ?? '') as TLPageId)
  if (page?.typeName === 'page') editor.run(() => editor.setCurrentPage(page), { history: 'ignore' })
  const shapes = asked.getAll('shape')
  showShapes(editor, shapes, isArrival)
  linkedComment.set(asked.get('comment'))
  const marks = asked.get(MARKS_PARAMETER)?.split(',').filter(Boolean)
  markedCard.set(marks?.length ? { id: shapes[0] as TLShapeId, marks } : undefined)
}
