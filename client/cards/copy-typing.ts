import type { Editor, TLShape } from 'tldraw'
import { type CardShape, headOf, isCard, textKeyOf } from '../../cards/record.ts'
import { queries } from '../api.ts'
import type { Outbox } from '../sync/outbox.ts'
import { wholeTextQuery } from './use-card-text.ts'

/** A card with this person's latest typing, which its record may not have yet. A long text goes in `meta.typed`. */
export function asTyped(texts: Outbox['texts'], shape: TLShape): TLShape {
  if (!isCard(shape)) return shape
  const [title = shape.props.title, text] = (['title', 'text'] as const).map((part) =>
    texts.get(textKeyOf(shape.id, part))?.shown.get(),
  )
  const isShort = text !== undefined && headOf(text) === text
  return {
    ...shape,
    props: { ...shape.props, title, ...(isShort && { text, whole: '' }) },
    meta: { ...shape.meta, ...(text !== undefined && !isShort && { typed: text }) },
  }
}

/** Makes copy, cut and duplicate include typing that the card's record does not have yet. */
export function copyTyping(editor: Editor, outbox: Outbox): () => void {
  const getShape = editor.getShape.bind(editor)
  const withTyping =
    <Args extends unknown[], Result>(copy: (...args: Args) => Result) =>
    (...args: Args): Result => {
      editor.getShape = ((id) => {
        const shape = getShape(id)
        return shape && asTyped(outbox.texts, shape)
      }) as Editor['getShape']
      try {
        return copy(...args)
      } finally {
        editor.getShape = getShape
      }
    }
  editor.duplicateShapes = withTyping(editor.duplicateShapes.bind(editor))
  editor.getContentFromCurrentPage = withTyping(editor.getContentFromCurrentPage.bind(editor))

  async function retype(card: CardShape, typed: string): Promise<void> {
    const { sessionOf } = await import('./editing/text-session.ts')
    const { whole, text } = card.props
    const base = whole ? await queries.ensureQueryData(wholeTextQuery(outbox.board, whole)) : text
    editor.run(() => sessionOf(editor, outbox, card, 'text', base).replace(typed), { history: 'ignore' })
  }

  return editor.sideEffects.registerBeforeCreateHandler('shape', (shape, source) => {
    const { typed, ...meta } = shape.meta
    if (source !== 'user' || !isCard(shape) || typeof typed !== 'string') return shape
    void retype(shape, typed)
    return { ...shape, meta }
  })
}
