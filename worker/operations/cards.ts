import { pageOfText } from '../../canvas/scene/card-text.ts'
import { budgetOf } from '../../canvas/scene/scene.ts'
import { clipToTokens, estimateTokens } from '../../canvas/scene/tokens.ts'
import { pageOf } from '../../cards/app/page.ts'
import { type CardProps, labelOf } from '../../cards/record.ts'
import { cardTypeOf, endingsOf, isFileCard } from '../../protocol/cards.ts'
import { pathOf } from '../../protocol/client.ts'
import { noteOnUnread } from '../../protocol/file-formats.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import { whereToDownload } from '../access/download-links.ts'
import { fillCards } from '../cards/fill-cards.ts'
import { blamingFile, cardFromFile } from '../cards/from-file.ts'
import { fetchPage, Sources } from '../cards/sources.ts'
import { wholeTextOf } from '../cards/texts.ts'
import { taskLine } from '../mcp/steering-texts.ts'
import { Uploads } from '../uploads/uploads.ts'
import { boardIdOf, type Call, type Handler, invoke, onBoard, withoutKey } from './call.ts'
import { invokeDrawing } from './draw.ts'

/** The operations on cards that need uploads, the studio or another site. */

/** A card that is read alone comes whole, a page at a time. */
export const scene: Handler<'scene'> = (call, input) =>
  onBoard(call, async (board) => {
    const { card, ...reading } = await invoke(call, board, 'scene', input)
    if (!card) return reading
    const { shape, tasks = [], error } = card
    const { url, lang, status, progress } = shape.props.options
    const options = Object.entries({ url, lang, status, progress }).filter(([, value]) => value !== undefined)
    const about = [
      ...options.map(([name, value]) => `${name} ${JSON.stringify(value)}`),
      ...(isFileCard(shape.type)
        ? [
            `download ${await whereToDownload(call, { operation: 'downloadCard', input: { board, id: input.ids![0] } })}`,
          ]
        : []),
      ...tasks.map(taskLine),
      ...(error ? [`error in a browser ${quote(error, 1000)}`] : []),
    ]
    const budget = budgetOf(input)
    const kept = clipToTokens(about.join('\n'), budget / 2)
    const rest = kept === about.join('\n') ? [kept] : [`${kept}… (cut; listTasks has all)`]
    const lead = [reading.text, ...(input.cursor || !kept ? [] : rest)].join('\n')
    const text = await wholeTextOf(new Uploads(call.env, board), shape.props)
    const { lines, cursor } = pageOfText(text, input.cursor, budget - estimateTokens(lead) - 10)
    const heading = lines.length > 0 ? ['Its text, with | before each line:'] : []
    return { clock: reading.clock, text: [lead, ...heading, ...lines].join('\n'), cursor }
  })

export const getCard: Handler<'getCard'> = (call, input) =>
  onBoard(call, async (board) => {
    const { name, shape } = await invoke(call, board, 'card', { ...input, isRead: true })
    const { title, summary, options } = shape.props
    const text = await wholeTextOf(new Uploads(call.env, board), shape.props)
    return { id: name, type: shape.type, title, summary, options, text }
  })

async function appPageOf(
  { env, origin }: Call,
  uploads: Uploads,
  props: CardProps,
  tables: [string, CardProps][] = [],
): Promise<Uint8Array> {
  const texts = await Promise.all(
    tables.map(async ([id, table]): Promise<[string, string]> => [id, await wholeTextOf(uploads, table)]),
  )
  const app = unwrap(
    await env.STUDIO.compileApp({ ...props, text: await wholeTextOf(uploads, props) }, texts),
  )
  return new TextEncoder().encode(
    await pageOf(app, async (path) => (await env.ASSETS.fetch(origin + path)).text()),
  )
}

export const downloadCard: Handler<'downloadCard'> = (call, input) =>
  onBoard(call, async (board) => {
    const { name: id, shape, tables } = await invoke(call, board, 'card', input)
    const { type, props } = shape
    const uploads = new Uploads(call.env, board)
    const stem = props.title.replace(/^.*\//, '') || id
    if (isFileCard(type)) {
      const stored = await uploads.get(props.file)
      if (!stored) throw new Problem('not_found', "This card's file is not among the board's uploads.")
      return {
        name: type === 'model' ? stem.replace(/(\.glb)?$/i, '.glb') : stem,
        type: 'application/octet-stream',
        bytes: { length: stored.size, stream: stored.body },
      }
    }
    if (type === 'app')
      return {
        name: `${stem}.html`,
        type: 'text/plain; charset=utf-8',
        bytes: await appPageOf(call, uploads, props, tables),
      }
    const ending = endingsOf(type)[0] ?? (type === 'mermaid' ? '.mmd' : '.md')
    const isNamed = type === 'code' ? /\.\w+$/.test(stem) : stem.toLowerCase().endsWith(ending)
    const name = isNamed ? stem : (cardTypeOf(stem) === type ? stem.replace(/\.\w+$/, '') : stem) + ending
    const text = unwrap(
      await call.env.STUDIO.downloadOf(type, { ...props, text: await wholeTextOf(uploads, props) }),
    )
    const bytes = new TextEncoder().encode(text)
    return { name, type: `text/${type === 'table' ? 'csv' : 'plain'}; charset=utf-8`, bytes }
  })

export const prepareCard: Handler<'prepareCard'> = async (call, { name, kind }) => {
  const { env, file = new Uint8Array() } = call
  const uploads = new Uploads(env, await boardIdOf(call))
  const repairs: string[] = []
  const { type, ...fields } = await cardFromFile(uploads, file, name, kind, repairs)
  const edit = { type, field: 'shapes[0]', input: { id: name, ...fields }, isNewKind: true }
  const [card] = await blamingFile(name, () =>
    fillCards({ env, uploads, sources: new Sources(env, uploads) }, [edit]),
  )
  await uploads.store()
  return { type, props: { ...card!.props }, repairs: [...noteOnUnread(name), ...repairs, ...card!.repairs] }
}

export const unfurl: Handler<'unfurl'> = async (call, { url }) => {
  const uploads = new Uploads(call.env, await boardIdOf(call))
  const { title, description, file } = await fetchPage(call.env, uploads, url)
  await uploads.store()
  return {
    title: clip(title, 300),
    description: clip(description, 500),
    image: file && uploads.addressOf(file),
  }
}

export const requestImport: Handler<'requestImport'> = (call, input) =>
  onBoard(call, async (board) => {
    const unkeyed = withoutKey(call)
    const { name: id, shape } = await invoke(unkeyed, board, 'card', input)
    if (shape.type !== 'file' && shape.type !== 'code')
      throw new Problem('bad_input', `${quote(id)} is not a file or code card.`, 'id')
    const frame = `imported-${fingerprint(shape.id)}`
    const shapes = [
      { id: frame, type: 'frame', text: labelOf(shape), place: { side: 'right', of: id } } as const,
    ]
    await invokeDrawing(unkeyed, board, 'draw', { input: { shapes }, images: {} })
    const address = call.origin + pathOf('downloadCard', { board, id })
    return invoke(call, board, 'requestImport', { id, frame, address })
  })
