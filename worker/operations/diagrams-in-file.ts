import { marked } from 'marked'
import type { DiagramSource } from '../../canvas/draw/draw.ts'
import { looksLikeMermaid, sourceFormatOf } from '../../protocol/file-formats.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { Env } from '../env.ts'

/** The fences of a Markdown file, or else the whole text. */
export function diagramsIn(
  text: string,
  name: string,
  stem: string,
  diagram: string | undefined,
): DiagramSource[] {
  if (text.length > 10 * LIMITS.mermaidLength)
    throw new Problem('too_large', `A file of diagrams is ${10 * LIMITS.mermaidLength} characters at most.`)
  const found = fencesIn(text)
  if (found.length === 0 && /\.(md|mdx|markdown)$/i.test(name))
    throw new Problem('bad_file', `${quote(name)} has no \`\`\`mermaid fence.`)
  if (found.length > LIMITS.fileDiagrams)
    throw new Problem(
      'too_large',
      `${quote(name)} has ${found.length} diagrams; the limit is ${LIMITS.fileDiagrams}.`,
    )
  const sources = found.length > 0 ? found : [{ text, firstLine: 1 }]
  return sources.map((source, i) => ({
    ...source,
    stem,
    name: diagram && (i === 0 ? diagram : `${diagram}-${i + 1}`),
  }))
}

/** A text that we lay out, though it is not Mermaid. */
export async function sourceIn(
  { STUDIO }: Env,
  text: string,
  name: string,
): Promise<Pick<DiagramSource, 'text' | 'graph'> | undefined> {
  const format = looksLikeMermaid(text.trim()) ? undefined : sourceFormatOf(name, text)
  return format && { text: '', graph: unwrap(await STUDIO.readSource(format, text)) }
}

/** Markdown's parser says which code is Mermaid but not where it is, so each fence is found after the one before. */
function fencesIn(markdown: string): DiagramSource[] {
  if (!/(```|~~~)\s*\{?mermaid/i.test(markdown)) return []
  // The parser misses a closing fence that has a tab after it.
  const lines = markdown.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const bare = lines.map((line) => line.replace(/^[\s>*+\d.)-]*/, ''))
  const found: DiagramSource[] = []
  let next = 0
  void marked.walkTokens(marked.lexer(lines.join('\n')), (token) => {
    if (token.type !== 'code' || token.codeBlockStyle === 'indented') return
    const own = token.raw.trim().split('\n')
    const opening = Math.max(next, bare.indexOf(own[0]!.trim(), next))
    if (/^\{?mermaid\b/i.test(token.lang ?? '')) found.push({ text: token.text, firstLine: opening + 2 })
    next = opening + own.length
  })
  return found
}
