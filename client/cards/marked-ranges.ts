import { marksIn, mostMarked, stretchesOf } from '../../protocol/marks.ts'

/** What holds a line of a card's text. Its text nodes may split a word, as highlighted code does. */
const LINE = '.card-text, .card-line > :last-child, tr'
const MOST_LINES = 200

function rangesIn(line: Element, marks: string[]): Range[] {
  const nodes: { node: Node; start: number; end: number }[] = []
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT)
  let text = ''
  while (walker.nextNode()) {
    const node = walker.currentNode
    nodes.push({ node, start: text.length, end: (text += node.textContent).length })
  }
  return stretchesOf(text, marks).map(([from, to]) => {
    const [first, last] = [nodes.find(({ end }) => end > from)!, nodes.find(({ end }) => end >= to)!]
    const range = new Range()
    range.setStart(first.node, from - first.start)
    range.setEnd(last.node, to - last.start)
    return range
  })
}

const cellsOf = (line: Element): Element[] => (line.matches('tr') ? [...line.children] : [line])

/** Where a card shows the marks, starting at the line that has most of them. `count` is how many that line has. */
export function markedRanges(card: Element, marks: string[]): { ranges: Range[]; count: number } {
  const lines = Array.from(card.querySelectorAll(LINE), cellsOf)
    .map((cells) => ({ cells, text: cells.map(({ textContent }) => textContent).join(' ') }))
    .filter(({ text }) => marksIn(text, marks).length > 0)
  const { index = 0, count = 0 } =
    mostMarked(
      lines.map(({ text }) => text),
      marks,
    ) ?? {}
  const marked = [...lines.slice(index), ...lines.slice(0, index)].slice(0, MOST_LINES)
  return { ranges: marked.flatMap(({ cells }) => cells.flatMap((cell) => rangesIn(cell, marks))), count }
}
