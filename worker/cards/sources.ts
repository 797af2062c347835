import { checkGlb } from '../../cards/model/glb.ts'
import type { Content } from '../../cards/record.ts'
import type { Article } from '../../cards/webpage/extract.ts'
import { exemptOriginsOf } from '../../durable-objects/outbound/address-rule.ts'
import { Outbound } from '../../durable-objects/outbound/guard.ts'
import type { CardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { isProblem, Problem, settle, unwrap } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { Env } from '../env.ts'
import { inspectImage } from '../uploads/inspect.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** What a card's `src` comes to. `file` is the id of an upload. */
export type Sourced = Partial<Content> & { file: string; repairs?: string[] }

const REQUEST = {
  method: 'GET',
  headers: { accept: 'text/html,application/xhtml+xml,image/*;q=0.9,*/*;q=0.8', 'user-agent': 'Drawroom' },
  mostBytes: LIMITS.pageBytes,
} as const

/** Fetches a page and its picture through the outbound guard. */
export async function fetchPage(
  env: Env,
  uploads: Uploads,
  url: string,
): Promise<Article & { file: string }> {
  const outbound = new Outbound(exemptOriginsOf(env))
  const answer = await outbound.fetch(url, REQUEST)
  if (answer.status !== 200)
    throw new Problem('bad_input', `${quote(url, 200)} answered with the status ${answer.status}.`)
  const article = unwrap(await env.STUDIO.readPage(await answer.body.bytes(), answer.url, answer.body.type))
  // A page is worth having without its picture.
  const picture = article.image ? await settle(() => outbound.fetch(article.image, REQUEST)) : undefined
  const bytes =
    picture && 'value' in picture && picture.value.status === 200 && (await picture.value.body.bytes())
  return { ...article, file: bytes && inspectImage(bytes) ? await uploads.stageAny(bytes) : '' }
}

async function pageAt(env: Env, uploads: Uploads, url: string): Promise<Sourced> {
  if (url.length > 2000) throw new Problem('too_large', 'the limit is 2000 characters.')
  const { title, description, text, file } = await fetchPage(env, uploads, url)
  const options = {
    url,
    heading: clip(title, 500),
    description: clip(description, 1000),
    fetched: new Date().toISOString(),
  }
  return { text: clip(text, LIMITS.cardLength), file, options }
}

async function fileAt(env: Env, uploads: Uploads, src: string, type: CardType): Promise<Sourced> {
  const bytes = await uploads.bytesAt(src)
  if (!bytes)
    throw new Problem('bad_input', "give a whole data URL, or the src of one of this board's uploads.")
  if (type === 'model' && checkGlb(bytes) === 0)
    throw new Problem('bad_file', 'the model has no mesh to show.')
  const file = await uploads.stageAny(bytes)
  if (type === 'model') return { file, text: '', options: { bytes: bytes.length } }
  const plain = { file, text: '', options: { bytes: bytes.length, pages: 0, ratio: 0 } }
  if (!new TextDecoder().decode(bytes.subarray(0, 1024)).includes('%PDF-')) return plain
  const pdf = await env.STUDIO.readPdf(bytes)
  if ('problem' in pdf) return { ...plain, repairs: [`${pdf.problem.detail} → kept as a file to download`] }
  const { text, pages, ratio } = pdf.value
  return { file, text, options: { ...plain.options, pages, ratio } }
}

/** Fetches each `src` of one call once, however often the call is worked out. */
export class Sources {
  private readonly known = new Map<string, Promise<Sourced>>()

  constructor(
    private readonly env: Env,
    private readonly uploads: Uploads,
  ) {}

  async of(type: CardType, src: string, field: string): Promise<Sourced> {
    const key = `${type} ${src}`
    if (!this.known.has(key)) {
      if (this.known.size === LIMITS.batchSources)
        throw new Problem(
          'too_large',
          `One call takes ${LIMITS.batchSources} web pages and files at most.`,
          field,
        )
      this.known.set(
        key,
        type === 'webpage' ? pageAt(this.env, this.uploads, src) : fileAt(this.env, this.uploads, src, type),
      )
    }
    try {
      return await this.known.get(key)!
    } catch (error) {
      if (!(error instanceof Problem)) throw error
      // Another site that does not answer is no fault of this server's.
      const code = isProblem(error, 'unavailable') ? 'bad_input' : (error as Problem).code
      throw new Problem(code, (error as Problem).message.replace(/^url: /, ''), field)
    }
  }
}
