import { type CardProps, type CardShape, defaultProps, isCard, labelOf } from '../../cards/record.ts'
import type { PictureContent } from '../../durable-objects/board/drawing/picture-content.ts'
import { namesOf } from '../../protocol/lists.ts'
import type { Input } from '../../protocol/operations.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { MEDIA_TYPES, type StreamedFile } from '../../protocol/operations/export.ts'
import type { Tour } from '../../protocol/operations/tours.ts'
import { type Standalone, standalonePage } from '../standalone/page.ts'
import { allowanceFor } from '../uploads/embed-images.ts'
import { invoke, onBoard, type Call, type Handler } from './call.ts'
import { withUploads } from './export.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'

interface ShownPage extends PictureContent {
  id: string
  name: string
  /** The files that its cards follow, whether or not their contents are left out. */
  followed: string[]
}

const pathOf = (props: CardProps | undefined): string => String(props?.options.follows ?? '')

/** A followed file's card, and a chart of one, keep only their place and their name. */
function withoutFollowed({ entries, records, surroundings, repository }: PictureContent): PictureContent {
  const isFollowed = (card: CardShape): boolean =>
    !!(pathOf(card.props) || pathOf(surroundings[card.id]?.feed))
  const hidden = new Set<string>(
    records
      .filter(isCard)
      .filter(isFollowed)
      .map(({ id }) => id),
  )
  const blank = (card: CardShape): CardShape => ({
    ...card,
    type: 'markdown',
    props: {
      ...defaultProps('markdown'),
      w: card.props.w,
      h: card.props.h,
      title: pathOf(card.props) || labelOf({ ...card, props: { ...card.props, options: {} } }),
      text: '*Its contents were left out.*',
    },
  })
  return {
    repository,
    entries: entries.map((entry) =>
      hidden.has(entry.id) ? { ...entry, type: 'markdown', text: '', card: undefined } : entry,
    ),
    records: records.map((record) => (isCard(record) && hidden.has(record.id) ? blank(record) : record)),
    surroundings: Object.fromEntries(
      Object.entries(surroundings).map(([id, around]) => [id, hidden.has(id) ? {} : around]),
    ),
  }
}

/** Hands `use` each page in turn, so that a large board is never in memory whole. The preview and the file are both made of this. */
async function readPages(
  call: Call,
  board: string,
  { ids, page, followed }: Input<'previewExport'>,
  use: (page: ShownPage) => unknown,
): Promise<{ title: string; tours: Tour[] }> {
  const { pages: all } = await invoke(call, board, 'shapes', {})
  const included = new Set<string>()
  async function read(choice: Pick<Input<'previewExport'>, 'ids' | 'page'>): Promise<string> {
    const { title, ...content } = await invoke(call, board, 'picture', choice)
    const shown = all.find(({ id }) => id === content.entries[0]?.page)
    const files = content.records.filter(isCard).flatMap(({ props }) => pathOf(props) || [])
    for (const { id } of content.entries) included.add(id)
    if (shown) await use({ ...shown, ...(followed ? content : withoutFollowed(content)), followed: files })
    return title
  }
  let title = ''
  for (const choice of ids?.length || page !== undefined
    ? [{ ids, page }]
    : all.map(({ id }) => ({ page: id })))
    title = await read(choice)
  const tours = (await invoke(call, board, 'listTours', {})).tours
    .map(({ name, stops }) => ({
      name,
      stops: stops.filter(({ shapes }) => shapes.some(({ record }) => included.has(record))),
    }))
    .filter(({ stops }) => stops.length > 0)
  return { title, tours }
}

export const previewExport: Handler<'previewExport'> = (call, input) =>
  onBoard(call, async (board) => {
    const pages: { name: string; shapes: number }[] = []
    const followed: string[] = []
    const counts = { cards: 0, images: 0, tasks: 0, comments: 0 }
    const { tours } = await readPages(call, board, input, ({ name, entries, surroundings, ...page }) => {
      const around = Object.values(surroundings)
      pages.push({ name, shapes: entries.length })
      followed.push(...page.followed)
      counts.cards += entries.filter(({ card }) => card).length
      counts.images += entries.filter(({ type }) => type === 'image').length
      counts.tasks ||= around.find(({ tasks }) => tasks)?.tasks!.length ?? 0
      counts.comments += around.flatMap(({ comments = [] }) => comments).length
    })
    return {
      pages,
      tours: namesOf(tours),
      ...counts,
      files: input.followed ? followed : [],
      leftOut: input.followed ? [] : followed,
    }
  })

export const exportHtml = (
  call: Call,
  { theme = 'light', ...input }: Input<'export'>,
): Promise<StreamedFile> =>
  onBoard(call, async (board) => {
    const fits = allowanceFor('svg')
    const pages: Standalone['pages'] = []
    let room = LIMITS.htmlBytes
    const { title, tours } = await readPages(call, board, input, async (page) => {
      const request = { ...(await withUploads(call.env, board, page, 'svg', fits)), theme }
      const svg = new TextEncoder().encode(unwrap(await call.env.STUDIO.svg(request)).svg)
      if ((room -= svg.length) < 0)
        throw new Problem(
          'too_large',
          `An HTML file holds ${megabytes(LIMITS.htmlBytes)} of pictures at most. Give a page, or some ids.`,
        )
      pages.push({ id: page.id, name: page.name, svg })
    })
    const parts = await standalonePage({ title, theme, pages, tours })
    const length = parts.reduce((sum, part) => sum + part.length, 0)
    const stream = new ReadableStream<Uint8Array>({
      pull: (controller) => (parts.length > 0 ? controller.enqueue(parts.shift()!) : controller.close()),
    })
    return {
      name: `${title}.html`,
      type: MEDIA_TYPES.html,
      bytes: { length, stream },
    }
  })
