import { defaultHandleExternalTextContent, type TLTextExternalContent } from 'tldraw'
import { factsOf } from '../../protocol/cards.ts'
import { call, reasonOf } from '../api.ts'
import { placeCard } from './cards.ts'
import { guessKind } from './guess-kind.ts'
import { addThroughServer, type Importer } from './importer.ts'
import { Spot } from './spot.ts'

/** The clipboard's text or HTML as copied. tldraw's own text comes from the HTML, which loses line breaks. */
function copiedAs({ sources = [] }: TLTextExternalContent, subtype: 'text' | 'html'): string | undefined {
  for (const source of sources) if (source.type === 'text' && source.subtype === subtype) return source.data
  return undefined
}

/** Pasted Mermaid or Graphviz is drawn, and a document, a diff or the like becomes a card. If that fails, it is pasted as text. */
export function handlePastedText(importer: Importer): void {
  const { editor, toasts } = importer
  const words = { progress: 'Drawing the diagram…', changed: 'The diagram was drawn with changes' }
  editor.registerExternalContentHandler('text', async (content) => {
    const { point } = content
    const text = copiedAs(content, 'text') ?? content.text
    const kind = guessKind(text, copiedAs(content, 'html') ?? '')
    if (!kind) return defaultHandleExternalTextContent(editor, content)
    const spot = Spot.at(editor, point)
    try {
      if (kind === 'mermaid')
        await addThroughServer(importer, words, (where) => call('draw', { ...where, mermaid: text }), spot)
      else await placeCard(importer, new File([text], 'Pasted text'), spot, kind)
    } catch (error) {
      toasts.addToast({
        severity: 'warning',
        title: `Pasted as text, not as a ${kind === 'mermaid' ? 'diagram' : `card (${factsOf(kind).label})`}`,
        description: reasonOf(error),
        keepOpen: true,
      })
      if (!editor.isDisposed) await defaultHandleExternalTextContent(editor, { text, point })
    }
  })
}
