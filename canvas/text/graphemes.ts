const segmenter = new Intl.Segmenter()

/** V8 copies the whole input for each segment, so a long text is taken about this many units at a time. */
const WINDOW = 128
const PRINTABLE_ASCII = /^[ -~]*$/

export function* graphemesOf(text: string): Generator<{ segment: string; index: number }> {
  // The segmenter is slow, and a narrow shape splits every word.
  if (PRINTABLE_ASCII.test(text)) {
    for (let index = 0; index < text.length; index++) yield { segment: text[index]!, index }
    return
  }
  for (let start = 0, length = WINDOW; start < text.length;) {
    // A window never ends between the halves of a surrogate pair.
    const end = start + length + (text.codePointAt(start + length - 1)! > 0xffff ? 1 : 0)
    const found = [...segmenter.segment(text.slice(start, end))]
    // The last may go on past the window.
    const next = end < text.length ? start + found.pop()!.index : end
    for (const { segment, index } of found) yield { segment, index: start + index }
    length = next > start ? WINDOW : 2 * length
    start = next
  }
}
