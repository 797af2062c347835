import dockerfile from 'highlight.js/lib/languages/dockerfile'
import protobuf from 'highlight.js/lib/languages/protobuf'
import { common, createLowlight } from 'lowlight'
import type { Span, Tone } from '../blocks.ts'

const lowlight = createLowlight({ ...common, dockerfile, protobuf })
lowlight.registerAlias({ xml: ['vue', 'svelte'], bash: ['shell-script'] })

type Tree = ReturnType<typeof lowlight.highlight>['children'][number]

const SCOPES: Record<Tone, string> = {
  quiet: 'comment quote meta',
  violet: 'keyword doctag selector-tag',
  green: 'string regexp addition',
  orange: 'number literal symbol bullet variable template-variable',
  blue: 'title section name selector-id selector-class',
  teal: 'type built_in attr attribute property',
  red: 'deletion',
}
const TONES = new Map(
  Object.entries(SCOPES).flatMap(([tone, scopes]) =>
    scopes.split(' ').map((scope) => [`hljs-${scope}`, tone as Tone]),
  ),
)

/** The highlighter's time grows with the square of a line's length, as in a minified file. */
const LONGEST_LINE = 1000

/** The highlighter's name for a language that is given by a name, an ending or a file's name. */
export function languageOf(...hints: unknown[]): string | undefined {
  const names = hints.flatMap((hint) =>
    typeof hint === 'string' ? [hint.toLowerCase(), hint.toLowerCase().replace(/^.*[./]/, '')] : [],
  )
  return names.find((name) => name && lowlight.registered(name))
}

/** The spans of each line. A line that is too long is cut, and says so. */
export function highlight(lines: string[], language: string | undefined): Span[][] {
  const shown = lines.map((line) => line.slice(0, LONGEST_LINE).toWellFormed().replaceAll('\t', '    '))
  const isCut = (i: number): boolean => lines[i]!.length > LONGEST_LINE
  const set: Span[][] = [[]]
  const visit = (node: Tree, tone?: Tone): void => {
    if (node.type === 'element') {
      const scope = (node.properties.className as string[])[0]!
      for (const child of node.children)
        visit(child, scope === 'hljs-subst' ? undefined : (TONES.get(scope) ?? tone))
    }
    if (node.type !== 'text') return
    for (const [i, text] of node.value.split('\n').entries()) {
      if (i > 0) set.push([])
      if (text) set.at(-1)!.push({ text, tone })
    }
  }
  const value = shown.join('\n')
  const isPlain = !language || lines.some((_, i) => isCut(i))
  for (const node of isPlain
    ? [{ type: 'text', value } as const]
    : lowlight.highlight(language, value).children)
    visit(node)
  return lines.map((line, i) => [
    ...(set[i] ?? []),
    ...(isCut(i)
      ? [{ text: ` … ${line.length - LONGEST_LINE} more characters`, tone: 'quiet', italic: true } as const]
      : []),
  ])
}
