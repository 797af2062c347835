import { PAGE_CARDS } from '../../protocol/cards.ts'
import { idsOf } from '../../protocol/lists.ts'
import type { Fairy } from '../../protocol/operations/fairies.ts'
import { clip, quote, some } from '../../protocol/wording.ts'
import type { Toolkit } from './toolkit.ts'
import type { Progress, Request } from './memory.ts'
import { asData } from './prompt.ts'

/** The size of the area around a fairy that it sees in detail. */
const VIEW = { w: 2000, h: 1400 }
/** Tokens for each part. */
const BUDGETS = { board: 2000, view: 1500, edits: 500, subject: 2500 }
const MOST_PICTURED = 300
const MOST_PAGES = 3
const PAGE_LENGTH = 60_000
const MOST_TASKS = 30

export interface Briefing {
  text: string
  picture?: string
  clock: number
}

/** What a fairy is told with a request: the time, the board near it and further out, who is there, and the tasks. */
export async function briefingFor(
  toolkit: Toolkit,
  { name, abilities }: Fairy,
  requests: Request[],
  { earlier, clock: since }: Progress,
): Promise<Briefing> {
  const [{ agents }, { tasks }, { shapes, arrows, clock }] = await Promise.all([
    toolkit.call('listAgents', {}),
    toolkit.call('listTasks', {}),
    toolkit.call('shapes', {}),
  ])
  const here = new Set([...shapes, ...arrows].map(({ id }) => id))
  const subject = requests.flatMap((request) => idsOf(request.shapes)).filter((id) => here.has(id))
  const anchor = shapes.find(({ id }) => id === subject[0])
  const place = anchor ?? agents.find((agent) => agent.name === name)?.cursor ?? shapes[0]
  const view = place && { x: Math.round(place.x - VIEW.w / 2), y: Math.round(place.y - VIEW.h / 2), ...VIEW }
  const seen = shapes.filter(
    ({ page, x, y, w, h }) =>
      view &&
      page === place.page &&
      x < view.x + view.w &&
      x + w > view.x &&
      y < view.y + view.h &&
      y + h > view.y,
  )

  const parts: Record<string, string> = { 'Earlier, oldest first': earlier.join('\n') }
  if (abilities.includes('scene')) {
    const board = await toolkit.call('scene', { budget: BUDGETS.board })
    parts['The board'] = board.text
    if (board.cursor && seen.length > 0)
      parts['Near you'] = (
        await toolkit.call('scene', {
          view: Object.values(view!).join(),
          page: place!.page,
          budget: BUDGETS.view,
        })
      ).text
    if (subject.length > 0)
      parts['The shapes that the request is about'] = (
        await toolkit.call('scene', { ids: subject, budget: BUDGETS.subject })
      ).text
    // An html card is included in full, since revising a page needs all of it.
    for (const { id } of shapes
      .filter((shape) => PAGE_CARDS.includes(shape.type) && subject.includes(shape.id))
      .slice(0, MOST_PAGES))
      parts[`The HTML of ${quote(id)}`] = clip((await toolkit.call('getCard', { id })).text, PAGE_LENGTH)
    if (since !== undefined && since < clock)
      parts['Edits since your last request'] = (
        await toolkit.call('scene', { since, budget: BUDGETS.edits })
      ).text
  }
  parts['Other agents'] = some(
    agents.flatMap((agent) => (agent.name === name ? [] : `${quote(agent.name)} ${agent.state}`)),
    30,
  )
  parts['Open tasks'] = some(
    tasks.flatMap(({ id, status, title, owner }) =>
      status === 'done' ? [] : `${id} ${status} ${quote(title)}${owner ? ` owner ${quote(owner)}` : ''}`,
    ),
    MOST_TASKS,
    '\n',
  )
  // If the request is about several shapes, such as a sketch, picture only those so that they are large.
  const pictured = subject.length > 1 ? subject : seen.slice(0, MOST_PICTURED).map(({ id }) => id)
  const look =
    pictured.length > 0 && abilities.includes('look')
      ? await toolkit.use('look', { ids: pictured })
      : undefined
  parts['The picture'] = look?.picture ? look.text : ''

  const data = Object.entries(parts).flatMap(([heading, text]) => (text ? `# ${heading}\n${text}` : []))
  return {
    text: `It is ${new Date().toISOString().slice(0, 16)} UTC.\n${asData(data.join('\n\n'))}`,
    picture: look?.picture,
    clock,
  }
}
