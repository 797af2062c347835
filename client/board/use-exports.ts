import { useEditor, useValue } from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import { theme as paneTheme } from '../ui/theme.ts'
import { useBoard } from './board-context.ts'

/** The label and URL of each export that needs no options. HTML and a PNG with options have dialogs. */
export function useExports(): [label: string, href: string][] {
  const editor = useEditor()
  const board = useBoard().board.id
  const page = useValue('page', () => editor.getCurrentPageId(), [editor])
  const theme = useValue(paneTheme)
  return Object.entries({
    'Page as PNG': { format: 'png', page, theme, scale: 2, shrink: true },
    'Page as SVG': { format: 'svg', page, theme },
    'Page as Mermaid': { format: 'mermaid', page },
    'Board as Excalidraw': { format: 'excalidraw' },
    'Board as draw.io': { format: 'drawio' },
    'Board as .tldr': { format: 'tldr' },
  }).map(([label, input]) => [label, pathOf('export', { board, ...input })])
}
