import { Parser } from 'htmlparser2'
import type { TextRun } from '../../../shapes/rich-text.ts'
import { linesOfHtml } from '../../mermaid/label.ts'
import { plainLabel } from '../foreign-drawing.ts'
import { HTML } from './parse.ts'

/** A row of a record or of an HTML table, with the ports that are in it. */
export interface Field {
  text: string
  ports: string[]
}

/** `\N` is the node's own name. */
export function linesOfLabel(label: string, name = ''): TextRun[][] {
  // In Graphviz's HTML a line break in the source is only a space.
  if (label.startsWith(HTML))
    return linesOfHtml(
      label
        .slice(1)
        .replace(/\s+/g, ' ')
        .replace(/<\/td\s*>/gi, ' $&'),
      new Set(),
    )
  const text = label.replace(/\\([^])/g, (_, mark: string) =>
    'nlr'.includes(mark) ? '\n' : 'NG'.includes(mark) ? name : mark,
  )
  return plainLabel(decodeEntities(text).replace(/^[ \t]+|[ \t]+$/gm, ''))
}

function decodeEntities(text: string): string {
  let decoded = ''
  new Parser({ ontext: (part) => void (decoded += part) }).end(text.replaceAll('<', '&lt;'))
  return decoded
}

/** The fields of `{name|<port> a\lb\l|{key|type}}`. Each line is a row, as are the fields within inner braces together. */
export function fieldsOfRecord(label: string, name: string): Field[] {
  const rows: Field[] = [{ text: '', ports: [] }]
  const isWrapped = /^\s*\{[^]*\}\s*$/.test(label) && !/^\s*\{[^{}]*\}\s*\|/.test(label)
  let depth = isWrapped ? -1 : 0
  for (const [token, port] of label.matchAll(/\\[^]|<([^<>]*)>|[^]/g)) {
    const row = rows.at(-1)!
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1
    else if (port !== undefined) row.ports.push(port.trim())
    else if (token === '|' && depth > 0) row.text += ' '
    // Doxygen breaks a long name, which is the first field, before a `::` or a capital.
    else if (/^\\[lr]/.test(token) && rows.length === 1 && label.includes('|')) continue
    else if (token === '|' || /^\\[nlr]/.test(token)) rows.push({ text: '', ports: [] })
    else row.text += token === '\\N' ? name : token.at(-1)
  }
  return rows
    .map(({ text, ports }) => ({ text: decodeEntities(text).replace(/\s+/g, ' ').trim(), ports }))
    .filter(({ text }) => text)
}

/** Empty unless the label is a table. */
export function fieldsOfTable(label: string): Field[] {
  const rows: Field[] = []
  new Parser(
    {
      onopentag(tag, { port }) {
        if (tag === 'tr') rows.push({ text: '', ports: [] })
        if (port) rows.at(-1)?.ports.push(port)
        if ((tag === 'td' || tag === 'br') && rows.length > 0) rows.at(-1)!.text += ' '
      },
      ontext: (text) => void (rows.length > 0 && (rows.at(-1)!.text += text)),
    },
    { recognizeSelfClosing: true },
  ).end(label.startsWith(HTML) ? label.slice(1) : '')
  return rows
    .map(({ text, ports }) => ({ text: text.replace(/\s+/g, ' ').trim(), ports }))
    .filter(({ text }) => text)
}
