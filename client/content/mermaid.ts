import { defaultHandleExternalTextContent, type TLTextExternalContent } from 'tldraw'
import { call, reasonOf } from '../api.ts'
import { addThroughServer, type Importer } from './importer.ts'

const FENCED = /^(`{3,}|~{3,}) *mermaid\s*\n[^]*\n *\1$/i
const PREAMBLE = /^---\s*\n[^]*?\n *---|%%\{[^]*?\}%%|%%.*/g
/** A kind has its line to itself, so prose that starts with "graph" is no diagram. */
const KIND =
  /^((flowchart(-elk)?|graph)( +(T[BD]|BT|LR|RL)\b.*)?|(sequence|state|class|er|requirement)Diagram(-v2)?|mindmap|gantt|gitGraph|quadrantChart|\w+-beta|pie (title|showData).*)[ \t]*[;\r\n]\s*\S/
const ONE_LINE = /^(flowchart|graph) +(T[BD]|BT|LR|RL)[; ].*(--|==|-\.)/

function looksLikeMermaid(text: string): boolean {
  const body = text.replace(PREAMBLE, '').trimStart()
  return FENCED.test(text) || KIND.test(body) || ONE_LINE.test(body)
}

/** An editor also copies HTML, and the text that tldraw takes from that has lost its line breaks. */
function plainTextOf({ text, sources = [] }: TLTextExternalContent): string {
  for (const source of sources) if (source.type === 'text' && source.subtype === 'text') return source.data
  return text
}

/** Pasted Mermaid is drawn. If it cannot be, it is pasted as the text that it is. */
export function drawPastedMermaid(importer: Importer): void {
  const { editor, toasts } = importer
  const words = { progress: 'Drawing the diagram…', changed: 'The diagram was drawn with changes' }
  editor.registerExternalContentHandler('text', async (content) => {
    const mermaid = plainTextOf(content)
    if (!looksLikeMermaid(mermaid.trim())) return defaultHandleExternalTextContent(editor, content)
    try {
      await addThroughServer(importer, words, (where) => call('draw', { ...where, mermaid }))
    } catch (error) {
      toasts.addToast({
        severity: 'warning',
        title: 'Pasted as text, not as a diagram',
        description: reasonOf(error),
        keepOpen: true,
      })
      if (!editor.isDisposed)
        await defaultHandleExternalTextContent(editor, { text: mermaid, point: content.point })
    }
  })
}
