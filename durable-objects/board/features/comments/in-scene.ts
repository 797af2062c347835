import type { Entry } from '../../../../canvas/outline/entry.ts'
import { requirePage } from '../../../../canvas/outline/find-page.ts'
import { estimateTokens } from '../../../../canvas/scene/tokens.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { threadsOf, threadText } from '../../../../protocol/comment-text.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { count } from '../../../../protocol/wording.ts'
import type { CommentsDeps } from './deps.ts'
import { commentsIn } from './listing.ts'
import type { Thread } from './threads.ts'
import { isThreadShownTo } from './visibility.ts'

const SHOWN = { length: 300, replies: 2 }
/** No thread takes fewer tokens, so no more than so many need to be read. */
const LEAST_TOKENS = 12

/**
 * The lines of a `scene` reply for the open threads, newest first, within `tokens`. A reading of some shapes has the
 * threads on them. The rest are counted.
 */
export async function commentsForScene(
  deps: CommentsDeps,
  actor: Actor,
  input: Input<'scene'>,
  { shown, tokens }: { shown: Entry[]; tokens: number },
): Promise<string[]> {
  if (input.cursor) return []
  const open = deps.threads
    .all()
    .filter((thread) => thread.resolvedAt === null && isThreadShownTo(deps, actor, thread))
  if (open.length === 0) return []

  const page = input.page === undefined ? undefined : requirePage(deps.records.pages(), input.page).id
  const isNarrowed = Boolean(input.ids?.length || input.query || input.view) || input.since !== undefined
  const listed = new Set<string | undefined>(idsOf(shown))
  const onPage = new Set<string | undefined>(page && idsOf(deps.shapes.rowsOn(page)))
  const isWanted = ({ anchor }: Thread): boolean =>
    isNarrowed ? listed.has(anchor.shape) : !page || anchor.page === page || onPage.has(anchor.shape)

  const footerFor = (left: number): string[] =>
    left > 0 ? [`${count(left, 'open thread')} not shown: call listComments.`] : []
  let room = tokens - estimateTokens(`${footerFor(open.length).join()}\n`)
  if (room < 0) return []

  const wanted = open
    .filter(isWanted)
    .toReversed()
    .slice(0, Math.floor(room / LEAST_TOKENS))
  const lines = threadsOf(await commentsIn(deps, actor, wanted))
    .map((thread) => threadText(thread, SHOWN.length, SHOWN.replies))
    .filter((text) => (room -= estimateTokens(`${text}\n`)) >= 0)
  return [...lines, ...footerFor(open.length - lines.length)]
}
