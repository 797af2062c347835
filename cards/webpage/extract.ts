import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { Readability } from '@mozilla/readability'
import sniffEncoding from 'html-encoding-sniffer'
import { Parser } from 'htmlparser2'
import { parseHTML } from 'linkedom/worker'
import Turndown from 'turndown'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

export interface Article {
  title: string
  description: string
  /** The address of its picture, or nothing. */
  image: string
  /** Its readable text, as Markdown. */
  text: string
}

const turndown = new Turndown({
  headingStyle: 'atx',
  codeBlockStyle: 'fenced',
  bulletListMarker: '-',
}).addRule('pictures', {
  filter: 'img',
  replacement: () => '',
})

/** Truncates a page to a number of elements, to bound memory. Readability's own limit does not work with linkedom. */
function startOf(html: string): string {
  let [elements, end] = [0, html.length]
  const parser: Parser = new Parser({
    onopentagname() {
      if (++elements <= LIMITS.pageElements) return
      end = parser.startIndex
      parser.pause()
    },
  })
  parser.write(html)
  return html.slice(0, end)
}

/** Reads a fetched page. Nothing in it is run or loaded. */
export function readPage(bytes: Uint8Array, url: string, contentType: string): Article {
  const bare = { title: new URL(url).host, description: '', image: '', text: '' }
  if (contentType.startsWith('image/')) return { ...bare, image: url }
  if (!/^(text\/|application\/(xhtml|json)|$)/.test(contentType))
    throw new Problem(
      'bad_input',
      `it is not a page, but ${contentType.slice(0, 60)}. Download it, and import the file.`,
    )
  const transportLayerEncodingLabel = /charset="?([\w-]+)/.exec(contentType)?.[1]
  const source = legacyHookDecode(
    bytes,
    sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' }),
  )
  if (contentType && !contentType.includes('html')) return { ...bare, text: source }

  const html = startOf(source)
  // linkedom adds none of the elements that HTML lets a page leave out.
  const { document } = parseHTML(
    /<body[\s>]/i.test(html)
      ? /<html[\s>]/i.test(html)
        ? html
        : `<html>${html}</html>`
      : `<html><body>${html}</body></html>`,
  )
  const meta = (...names: string[]): string =>
    names
      .map((name) =>
        document.querySelector(`meta[property="${name}"], meta[name="${name}"]`)?.getAttribute('content'),
      )
      .find(Boolean)
      ?.trim() ?? ''
  const image = meta('og:image', 'twitter:image')
  const card = {
    title:
      meta('og:title', 'twitter:title') || document.querySelector('title')?.textContent.trim() || bare.title,
    description: meta('og:description', 'twitter:description', 'description'),
    image: (image && URL.parse(image, url)?.href) ?? '',
  }
  try {
    for (const link of document.querySelectorAll('a[href]'))
      link.setAttribute('href', URL.parse(link.getAttribute('href')!, url)?.href ?? '')
    const article = new Readability(document as never, { serializer: (node) => node }).parse()
    const text = article?.content ? turndown.turndown(article.content as never) : ''
    return { ...card, text: text && html.length < source.length ? `${text}\n\n(The page goes on.)` : text }
  } catch {
    return { ...card, text: '' }
  }
}
