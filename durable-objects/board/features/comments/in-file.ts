import { isEqual } from '@tldraw/utils'
import { hasRole } from '../../../../protocol/actor.ts'
import { sortedBy } from '../../../../protocol/lists.ts'
import { type Anchor, anchorSchema, compact, type Section } from '../../../../protocol/metadata.ts'
import type { Import } from '../metadata/import.ts'
import type { CommentsDeps } from './deps.ts'
import { deleteForNow } from './erase.ts'
import { refusalOfMore } from './post.ts'
import type { NewComment, Thread } from './threads.ts'

/** Threads in a board's file. It has no times, no ids of people and nothing of who has read what. */

type InFile = Section<'threads'>[string]

const entryOf = ({ anchor, resolvedAt, comments }: Thread): InFile => ({
  // The schema puts the fields in one order, however the thread came to be.
  ...anchorSchema.parse(anchor),
  ...compact({ resolved: resolvedAt !== null }),
  comments: Object.fromEntries(
    comments.map(({ key, position, author, text, isAgent, isGuest }) => [
      key,
      { order: position, by: author, text, ...compact({ isAgent: isAgent === 1, isGuest: isGuest === 1 }) },
    ]),
  ),
})

/** Those on a removed shape too, since loading the file must not lose them. */
export const readThreads = ({ threads }: CommentsDeps): Section<'threads'> =>
  Object.fromEntries(threads.all().map((thread) => [thread.key, entryOf(thread)]))

/**
 * Only an owner's import changes or deletes a comment, as only an owner may do that to another's. Any other adds the
 * comments that the board lacks.
 */
export function writeThreads(deps: CommentsDeps, given: Section<'threads'>, how: Import): void {
  const { threads } = deps
  const { actor } = how
  const isExact = how.isExact && hasRole(actor, 'owner')

  for (const { key, comments } of isExact ? threads.all() : []) {
    const kept = Object.hasOwn(given, key) ? given[key]!.comments : {}
    for (const comment of comments)
      if (!Object.hasOwn(kept, comment.key)) deleteForNow(deps, actor, comment.n)
  }

  for (const [key, entry] of Object.entries(given)) {
    const { resolved, comments: _comments, ...place } = entry
    const anchor = anchorOnBoard(deps, place, how)
    const comments = commentsOf(entry)
    const known = threads.withKey(key)
    if (known && isEqual(entryOf(known), { ...entry, ...anchor })) continue

    const own = new Set(known?.comments.map((comment) => comment.key))
    let n = known?.n
    for (const comment of comments.filter((each) => isExact || !own.has(each.key))) {
      // The mirror must be able to load whatever two clones' files merge to.
      const refusal = !how.isExact && refusalOfMore(deps)
      if (refusal) throw refusal
      if (n) threads.put(n, comment)
      else n = threads.start(anchor, comment, { key })
    }
    if (!n || (known && !isExact)) continue
    threads.move(n, anchor)
    if (resolved) threads.resolve(n)
    else threads.reopen(n)
    // A file does not say what was sent to an agent. A thread on a diff usually was, and so is not for later guests.
    if (!known && anchor.side) threads.noteTold(n, 0)
  }
}

const commentsOf = ({ comments }: InFile): (NewComment & { key: string; position: number })[] =>
  sortedBy(Object.entries(comments), ([, { order }]) => order).map(([key, { order, by, ...rest }]) => ({
    ...rest,
    key,
    position: order,
    author: by,
  }))

/** A shape of a file that is added to a board may get a new id, and a page may become one of the board's. */
function anchorOnBoard({ records }: CommentsDeps, anchor: Anchor, { idOf }: Import): Anchor {
  if (anchor.shape) return { ...anchor, shape: idOf(anchor.shape) ?? anchor.shape }
  const page = idOf(anchor.page!)
  return page ? { ...anchor, page: (records.get(page) ?? records.pages()[0]!).id } : anchor
}
