import type { Editor, TLShapeId } from 'tldraw'
import type { Kind } from '../../cards/kind.ts'
import { type CardProps, type CardShape, type Content, TITLE_LENGTH } from '../../cards/record.ts'
import { clip } from '../../protocol/wording.ts'
import { loadCard } from './load-card.ts'

export function setProps(editor: Editor, id: TLShapeId, props: Partial<CardProps>): void {
  const shape = editor.getShape<CardShape>(id)
  if (shape && !editor.isDisposed) editor.updateShape({ id, type: shape.type, props })
}

/** `kind.read` that never throws: invalid content is kept, with the error as its summary. */
export const readingOf = (
  kind: Kind,
  content: Content,
  h: number,
): Promise<{ summary: string; h?: number }> =>
  Promise.try(() => kind.read(content)).catch((error: Error) => ({ summary: `broken: ${error.message}`, h }))

/** Brings a card's summary up to date with a text that this person has edited. */
export async function summarise(editor: Editor, id: TLShapeId, text: string): Promise<void> {
  const shape = editor.getShape<CardShape>(id)
  if (!shape) return
  const [kind] = await loadCard(shape.type)
  const { summary } = await readingOf(kind, { ...shape.props, text }, shape.props.h)
  const props = { summary: clip(summary.replace(/\s+/g, ' '), TITLE_LENGTH) }
  editor.run(() => setProps(editor, id, props), { history: 'ignore' })
}
