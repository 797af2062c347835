import { LIMITS } from './limits.ts'
import { isLoneLink, linksIn } from './wiki-links.ts'

/** The `link` of a shape: a URL, a `[[board]]`, or a place in the project's source. */

export interface SourcePlace {
  /** From the project's root, with forward slashes. */
  path: string
  /** The first and the last, from 1. */
  lines?: [number, number]
  symbol?: string
}

export type Link =
  { kind: 'url'; url: string } | { kind: 'board'; target: string } | ({ kind: 'source' } & SourcePlace)

export const LINK_FORMS =
  'a URL, [[Board#shape]], or a path in the project such as src/pay.ts#L10-L30 or src/pay.ts#charge'

/** Also reads `./src\pay.ts:10-30`. Returns undefined for a path that leaves the project. */
export function parseSource(text: string): SourcePlace | undefined {
  const [, written = '', fragment] = /^(.*?)(?:#([^#/]*))?$/s.exec(
    text.replace(/:(\d+(-\d+)?)(:\d+)?$/, '#L$1'),
  )!
  const parts = written.split(/[\\/]/).filter((part, i) => part !== '.' && (part !== '' || i === 0))
  if (
    parts.length === 0 ||
    parts.some((part) => ['', '..', '~'].includes(part)) ||
    /[:\p{Cc}]/u.test(written)
  )
    return undefined
  const path = parts.join('/')
  const [, first, last = first] = /^L(\d{1,7})(?:-L?(\d{1,7}))?$/.exec(fragment ?? '') ?? []
  if (!first) return fragment ? { path, symbol: fragment } : { path }
  return Number(first) >= 1 && Number(last) >= Number(first)
    ? { path, lines: [Number(first), Number(last)] }
    : undefined
}

export function parseLink(text: string): Link | undefined {
  if (text.length > LIMITS.linkLength || /\p{Cc}/u.test(text) || !text.isWellFormed()) return undefined
  if (text.startsWith('[[')) {
    const [link] = isLoneLink(text) ? linksIn(text) : []
    return link && { kind: 'board', target: link.target }
  }
  const url = text.replace(/^www\./, 'https://$&')
  if (/^(https?:\/\/|mailto:)/i.test(url)) return URL.canParse(url) ? { kind: 'url', url } : undefined
  const place = parseSource(text)
  return place && { kind: 'source', ...place }
}

/** Where a link leads, if that is in the project. */
export function placeInProject(text = ''): SourcePlace | undefined {
  const link = parseLink(text)
  return link?.kind === 'source' ? link : undefined
}

export function sourceText({ path, lines, symbol }: SourcePlace): string {
  if (!lines) return symbol ? `${path}#${symbol}` : path
  return `${path}#L${lines[0]}${lines[1] > lines[0] ? `-L${lines[1]}` : ''}`
}

/** The one way to write a link, or '' if it is not one. */
export function normalLink(text: string): string {
  const link = parseLink(text)
  return !link ? '' : link.kind === 'source' ? sourceText(link) : link.kind === 'url' ? link.url : text
}

/** The shapes for which tldraw has a link of its own, in `props.url`. */
const HAS_URL = ['geo', 'note', 'image', 'video']

/** Any editor can write a record, so what is not a valid link counts as none. */
export function linkOf({
  type,
  props,
  meta,
}: {
  type?: unknown
  props?: unknown
  meta?: unknown
}): string | undefined {
  const url = HAS_URL.includes(String(type)) && (props as { url?: unknown } | undefined)?.url
  const link = url || (meta as { link?: unknown } | undefined)?.link
  return (typeof link === 'string' && normalLink(link)) || undefined
}

/** Where a record of this type keeps a link. A URL goes where stock tldraw shows it, if there is such a place. */
export function linkFields(type: string, text: string): { props: { url?: string }; link: string } {
  const link = normalLink(text)
  if (!HAS_URL.includes(type)) return { props: {}, link }
  return parseLink(link)?.kind === 'url' ? { props: { url: link }, link: '' } : { props: { url: '' }, link }
}

/** `repository` is the web address of the project's root folder. Without it, a source link is relative. */
export function hrefOf(text: string, repository = ''): string | undefined {
  const link = parseLink(text)
  if (link?.kind !== 'source') return link?.kind === 'url' ? link.url : undefined
  const file = repository.replace(/[^/]$/, '$&/') + link.path.split('/').map(encodeURIComponent).join('/')
  if (link.symbol)
    return `${file}#${repository && ':~:text='}${encodeURIComponent(link.symbol.split('.').at(-1)!)}`
  if (!link.lines) return file
  const [first, last] = link.lines
  if (repository.includes('//bitbucket.org/')) return `${file}#lines-${first}:${last}`
  return `${file}#L${first}${last === first ? '' : `-${repository.includes('/-/blob/') ? '' : 'L'}${last}`}`
}
