import type { CardType } from '../../protocol/cards.ts'
import { looksLikeDot, looksLikeMermaid } from '../../protocol/file-formats.ts'
import { LIMITS } from '../../protocol/limits.ts'

/** What a spreadsheet copies: rows with as many tabs each, and none that only indents. */
function looksLikeCells(text: string): boolean {
  const rows = text.split('\n', 20)
  const tabs = new Set(rows.map((row) => row.split('\t').length))
  return (
    rows.length > 1 && tabs.size === 1 && !tabs.has(1) && !rows.slice(1).every((row) => row.startsWith('\t'))
  )
}

/** The kind of card that pasted text clearly is, or undefined for ordinary text. `html` is the clipboard's HTML. */
export function guessKind(pasted: string, html: string): CardType | undefined {
  const text = pasted.replaceAll('\r\n', '\n').replace(/^\n+|\n+$/g, '')
  if (looksLikeMermaid(text.trim()) || looksLikeDot(text)) return 'mermaid'
  if (/^(diff --git |--- .+\n\+\+\+ .+\n@@ |@@ -\d.* @@)/m.test(text)) return 'diff'
  if (/^\s*<(!doctype html|html[\s>])/i.test(text)) return 'html'
  if (/^\s*\{/.test(text) && /vega-lite|"encoding"\s*:[^]*"field"\s*:/.test(text)) return 'chart'
  if (/^\s*\{/.test(text) && /"root"\s*:/.test(text) && /"elements"\s*:/.test(text)) return 'panel'
  if (looksLikeCells(text)) return 'table'
  if (!text.includes('\n') && text.length <= LIMITS.textLength) return undefined
  if (/^#{1,6} \S.*\n\n|^(```|~~~)|^\s*[-*] \[[ x]] |^\|[-:| ]+\|$/m.test(text)) return 'markdown'
  // Text copied from a code editor comes with HTML in a monospaced font.
  if (/^[^]{0,600}font-family:[^;]*mono[^]{0,200}white-space: ?pre/i.test(html)) return 'code'
  return text.length > LIMITS.textLength ? 'markdown' : undefined
}
