import type { Entry } from '../../../canvas/outline/entry.ts'
import { pageToShow } from '../../../canvas/outline/find-page.ts'
import type { BoardView } from '../../../protocol/apps.ts'
import { fingerprint } from '../../../protocol/fingerprint.ts'
import { hasViewLink } from '../../../protocol/guests.ts'
import { clip } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import { internal } from '../core/handler.ts'
import type { ReadDeps } from './deps.ts'
import { type PictureContent, pictureContentOf } from './picture-content.ts'

type Viewed = Pick<BoardView, 'version' | 'id' | 'title' | 'pages' | 'page' | 'shapes' | 'pins'>

const LABEL_LENGTH = 80

const labelOf = ({ card, text }: Entry): string =>
  clip((card ? card.title || card.summary : text).replace(/\s+/g, ' '), LABEL_LENGTH)

/** A page for the board's view in a chat, or undefined if the view has seen it. It is for a person, so it counts as no agent's reading. */
export const view = internal(
  { serial: true, passive: true, isRead: true },
  async (
    deps: ReadDeps,
    input: { page?: string; seen?: string },
    { actor }: Caller,
  ): Promise<{ changed?: Viewed & { content: PictureContent } }> => {
    const { info, records, outlines, pins } = deps
    const { id, title } = info.summary()
    const versionNow = (): string => fingerprint(JSON.stringify([records.clock, title, pins.all()]))
    if (versionNow() === input.seen) return {}

    const outline = await outlines.current()
    const pages = records.pages()
    // The page may have been deleted since it was chosen.
    const asked = pages.find((each) => each.id === input.page || each.name === input.page)
    const page = pageToShow(outline, pages, asked?.id).id
    const entries = outline.descendantsOf(page)
    return {
      changed: {
        version: versionNow(),
        id,
        title,
        page,
        pages: pages.map((each) => ({ id: each.id, name: each.name })),
        shapes: entries.map((entry) => {
          const { name: shape, type, x, y, w, h, card, arrow } = entry
          const text = card ? undefined : entry.text
          const path = arrow?.path.map((point) => ({ x: Math.round(point.x), y: Math.round(point.y) }))
          return { id: shape, type, x, y, w, h, label: labelOf(entry), text, path }
        }),
        pins: (hasViewLink(actor) ? [] : pins.all()).flatMap(({ shape, reason }) => {
          const entry = outline.get(shape)
          return entry ? { id: entry.name, label: labelOf(entry), reason: reason ?? undefined } : []
        }),
        content: pictureContentOf(deps, entries, actor),
      },
    }
  },
)
