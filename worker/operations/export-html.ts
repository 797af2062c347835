import { type CardProps, type CardShape, defaultProps, isCard, labelOf } from '../../cards/record.ts'
import type { PictureContent } from '../../durable-objects/board/drawing/picture-content.ts'
import { idsOf, namesOf } from '../../protocol/lists.ts'
import type { Input } from '../../protocol/operations.ts'
import { type ExportedFile, MEDIA_TYPES } from '../../protocol/operations/export.ts'
import type { Tour } from '../../protocol/operations/tours.ts'
import { standalonePage } from '../standalone/page.ts'
import { allowanceFor } from '../uploads/embed-images.ts'
import { invoke, onBoard, type Call, type Handler } from './call.ts'
import { withUploads } from './export.ts'
import { unwrap } from '../../protocol/problem.ts'

interface Contents {
  title: string
  pages: (PictureContent & { id: string; name: string })[]
  tours: Tour[]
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

/** The preview and the file are both made of this. Only this board is asked. */
async function contentsOf(
  call: Call,
  board: string,
  { ids, page, followed }: Input<'previewExport'>,
): Promise<Contents> {
  const { pages: all } = await invoke(call, board, 'shapes', {})
  const contents: Contents = { title: '', pages: [], tours: [], followed: [] }
  for (const choice of ids?.length || page !== undefined
    ? [{ ids, page }]
    : all.map(({ id }) => ({ page: id }))) {
    const { title, ...content } = await invoke(call, board, 'picture', choice)
    const shown = all.find(({ id }) => id === content.entries[0]?.page)
    contents.title = title
    contents.followed.push(...content.records.filter(isCard).flatMap(({ props }) => pathOf(props) || []))
    if (shown) contents.pages.push({ ...shown, ...(followed ? content : withoutFollowed(content)) })
  }
  const included = new Set<string>(contents.pages.flatMap(({ entries }) => idsOf(entries)))
  contents.tours = (await invoke(call, board, 'listTours', {})).tours
    .map(({ name, stops }) => ({
      name,
      stops: stops.filter(({ shapes }) => shapes.some(({ record }) => included.has(record))),
    }))
    .filter(({ stops }) => stops.length > 0)
  return contents
}

export const previewExport: Handler<'previewExport'> = (call, input) =>
  onBoard(call, async (board) => {
    const { pages, tours, followed } = await contentsOf(call, board, input)
    const entries = pages.flatMap((page) => page.entries)
    const around = pages.flatMap(({ surroundings }) => Object.values(surroundings))
    return {
      pages: pages.map(({ name, entries: { length } }) => ({ name, shapes: length })),
      tours: namesOf(tours),
      cards: entries.filter(({ card }) => card).length,
      images: entries.filter(({ type }) => type === 'image').length,
      tasks: around.find(({ tasks }) => tasks)?.tasks!.length ?? 0,
      comments: around.flatMap(({ comments = [] }) => comments).length,
      files: input.followed ? followed : [],
      leftOut: input.followed ? [] : followed,
    }
  })

export const exportHtml = (
  call: Call,
  { theme = 'light', ...input }: Input<'export'>,
): Promise<ExportedFile> =>
  onBoard(call, async (board) => {
    const { title, pages, tours } = await contentsOf(call, board, input)
    const fits = allowanceFor('svg')
    const pictures = []
    for (const page of pages)
      pictures.push({
        id: page.id,
        name: page.name,
        svg: unwrap(
          await call.env.STUDIO.svg({ ...(await withUploads(call.env, board, page, 'svg', fits)), theme }),
        ).svg,
      })
    const html = await standalonePage({ title, theme, pages: pictures, tours })
    return { name: `${title}.html`, type: MEDIA_TYPES.html, bytes: new TextEncoder().encode(html) }
  })
