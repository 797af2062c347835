import { clip } from '../../protocol/wording.ts'

/** The start of a text that may be Markdown, for where it is shown without formatting. */
export const plainStartOf = (text: string, length: number): string =>
  clip(text.replace(/\*\*|`|^#+ /gm, ''), length)
