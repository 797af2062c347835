import { clip } from '../../protocol/wording.ts'
import { type CardBlock, note, text } from '../blocks.ts'
import type { Kind } from '../kind.ts'
import { markdownBlocks } from '../markdown/parse.ts'
import type { Options } from '../record.ts'

const PICTURE_HEIGHT = 200
const HEIGHT = 560
/** An article that is longer than this scrolls. */
const SHORT = 400

export const addressOf = ({ url }: Options): URL | undefined => {
  const address = URL.parse(String(url))
  return address && /^https?:$/.test(address.protocol) ? address : undefined
}

/** The card shows the page's title already. */
function withoutHeading(article: string, heading: unknown): string {
  const [line = '', words] = /^#+ (.*)\n*/.exec(article) ?? []
  return words === heading ? article.slice(line.length) : article
}

export const kind: Kind = {
  read: ({ text: article, options }) => ({
    summary: clip([options.heading, options.url].filter(Boolean).join(' · '), 160),
    h: article.length > SHORT ? HEIGHT : undefined,
  }),
  blocks({ text: article, options }, { image, lines }) {
    const address = addressOf(options)
    if (!address) return [note('It has no address yet.')]
    const { heading, description, fetched } = options
    const picture: CardBlock[] = image
      ? [{ type: 'image', src: image.src, alt: '', h: PICTURE_HEIGHT, fit: 'cover' }]
      : []
    return [
      ...picture,
      text(String(heading || address.host), { href: address.href }, 'h2'),
      note([address.host, fetched && `fetched ${String(fetched).slice(0, 10)}`].filter(Boolean).join(' · ')),
      ...(description ? [text(String(description), { italic: true })] : []),
      ...markdownBlocks(withoutHeading(article, heading), lines),
    ]
  },
}
