import { NO_TITLE } from '../../shapes/layouts/members.ts'
import type { Arrow, Entry } from '../outline/entry.ts'

export interface MermaidLink {
  arrow: Arrow
  from: Entry
  to: Entry
}

/**
 * Mermaid's own escapes, for every mark that its grammar, HTML or Markdown would read, and for
 * "direction TB", which acts even within quotes.
 */
export const escaped = (text: string): string =>
  text
    .replaceAll(NO_TITLE, '')
    .replace(
      /[#"<>&`|\\$%*¶ﬂ]|(?<=\bfa[bklrs]?):|(?<=direction)[^\S\n]|[^\P{Cc}\n]/gu,
      (mark) => `#${mark.codePointAt(0)};`,
    )
    .replaceAll('\n', '<br>')
    // On a line with the word "style", Mermaid takes a colon and a later # for a colour.
    .replace(/:(?=\S*#)/g, '#58;')

export const quoted = (text: string): string => `"${escaped(text) || ' '}"`
