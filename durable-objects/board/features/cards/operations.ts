import { tablesOfApp } from '../../../../cards/feed.ts'
import { type CardProps, labelOf, versionOf } from '../../../../cards/record.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { CARD_SENDER, PAGE_CARDS } from '../../../../protocol/cards.ts'
import { PLAN } from '../../../../protocol/commands.ts'
import { unreadFormatOf } from '../../../../protocol/file-formats.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import { compact } from '../../../../protocol/metadata.ts'
import type { Output } from '../../../../protocol/operations.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal, type Handler } from '../../core/handler.ts'
import { linksTo } from '../../core/shape-links.ts'
import { anchorAt } from '../comments/anchors.ts'
import { audienceFor } from '../comments/audience.ts'
import { commentsOnDiff } from '../comments/listing.ts'
import { post } from '../comments/post.ts'
import { expandCommand, putInPlanMode } from '../steering/commands.ts'
import { authorityOf } from '../steering/directors.ts'
import { eventOf } from '../steering/requests.ts'
import type { Draft } from '../steering/messages.ts'
import { addTask } from '../steering/task-changes.ts'
import { serialId } from '../../core/serial-ids.ts'
import { cardsAgentOf } from './cards-agent.ts'
import type { CardsDeps } from './deps.ts'
import { type Found, requireCard } from './require-card.ts'

const linkTo = ({ name, shape }: Found): ShapeLink[] => [{ id: name, record: shape.id }]

/** Sends to the agent that made a card or last changed it, or else to all. */
function tellCardsAgent(
  deps: CardsDeps,
  card: Found,
  from: Pick<Actor, 'name' | 'guest' | 'member' | 'isLent'> & { kind: 'person' | 'agent' | 'card' },
  text: string,
  wording: Pick<Draft, 'kind' | 'words'> = {},
): number {
  const { messages, timeline } = deps
  const to = cardsAgentOf(deps, card.shape.id, from.name)
  const about = { shapes: linkTo(card) }
  timeline.record(from, 'message', eventOf({ text, ...wording }, to), about)
  return messages.send({
    from: from.name,
    fromKind: from.kind,
    guest: from.guest,
    member: authorityOf(from),
    to,
    text,
    ...wording,
    ...about,
  })
}

export const card = internal(
  { passive: true, isRead: true },
  (
    deps: CardsDeps,
    { id, isRead }: { id: string; isRead?: boolean },
  ): Found & { tables?: [string, CardProps][] } => {
    const found = requireCard(deps, id)
    if (isRead) deps.indexer.noteRead(found.shape.id)
    if (found.shape.type !== 'app') return found
    return {
      ...found,
      tables: tablesOfApp(found.shape.id, deps.records),
    }
  },
)

export const getCardState: Handler<CardsDeps, 'getCardState'> = (deps, { id }, { actor }) => {
  const { shape } = requireCard(deps, id)
  const { allowedBy, allowedVersion, captureOf } = deps.cards.get(shape.id) ?? {}
  return {
    comments: commentsOnDiff(deps, actor, shape.id),
    allowed: allowedBy && allowedVersion ? { by: allowedBy, version: allowedVersion } : undefined,
    captured: captureOf ?? undefined,
  }
}

export const commentOnCard: Handler<CardsDeps, 'commentOnCard'> = (
  deps,
  { id, text, code, ...line },
  caller,
) =>
  deps.commentQueue.once(caller, async () => {
    const { actor } = caller
    const anchor = await anchorAt(deps, { shape: requireCard(deps, id, 'diff').shape.id, ...line })
    const audience = await audienceFor(deps, actor, text)
    const at = code ? { ...anchor, code } : anchor
    const { n, notes } = await post(deps, actor, { text, at, audience, isForCardsAgent: true })
    const message = deps.threads.messagesOf(n).at(-1) ?? 0
    return { id: serialId('m', message), thread: serialId('c', n), ...compact({ notes }) }
  })

export const submitCard: Handler<CardsDeps, 'submitCard'> = async (
  deps,
  { id, button, values, command: name },
  caller,
) => {
  const { actor } = caller
  const command = name ? await expandCommand(deps, `/${name}`) : undefined
  if (name && !command) throw new Problem('not_found', `there is no command /${name}.`, 'command')
  return deps.idempotency.once(caller, () => {
    const found = requireCard(deps, id, 'panel')
    const submitted = `Submitted the panel ${quote(found.name)}${button ? ` with ${quote(button)}` : ''}: ${values}`
    const text = command ? `${command.text}\n${submitted}` : submitted
    const words = command
      ? `/${name}${values === '{}' ? '' : ` ${values}`}`
      : `${button ? `${button}: ` : ''}${values}`
    const n = tellCardsAgent(deps, found, actor, text, { kind: command ? 'command' : 'panel', words })
    if (name === PLAN)
      putInPlanMode(
        deps,
        actor,
        deps.queue.deliveriesOf(n).map(({ agent }) => agent),
      )
    return { id: serialId('m', n) }
  })
}

/** A task, so that one agent takes the job, and a message, so that those that wait hear of it. */
export async function requestImport(
  deps: CardsDeps,
  { id, frame, address }: { id: string; frame: string; address: string },
  caller: Caller,
): Promise<Output<'requestImport'>> {
  const shapes = await linksTo(deps, [id, frame])
  return deps.idempotency.once(caller, () => {
    const { actor } = caller
    const { name, shape } = requireCard(deps, id)
    const read = shape.props.text ? `scene with ids [${quote(name)}] has its text, and the file` : 'The file'
    const as = unreadFormatOf(shape.props.title)
      ? 'its diagram as shapes and arrows'
      : 'its contents as cards (markdown, table, code, chart)'
    const note = `${read} is at ${address}. If that is refused, call downloadCard for a link. Draw ${as}, each with "in": ${quote(frame)}.`
    const title = clip(`Import ${labelOf(shape)}`, 200)
    const task = addTask(deps, actor, { title, shapes, note })
    const text = `Please import ${quote(labelOf(shape))}: claim task ${task.id} first. ${note}`
    deps.messages.send({
      from: actor.name,
      fromKind: actor.kind,
      guest: actor.guest,
      member: authorityOf(actor),
      kind: 'import',
      text,
      words: '',
      shapes,
    })
    return { id: task.id, frame }
  })
}

export const allowCard: Handler<CardsDeps, 'allowCard'> = async (deps, { id, version }, { actor }) => {
  const found = requireCard(deps, id, ...PAGE_CARDS)
  if (version && version !== (await versionOf(found.shape.props)))
    throw new Problem('stale', 'The page has changed since you saw it. Look at it again.')
  deps.cards.allow(found.shape.id, version ? actor.name : null, version ?? null)
  const what = `${version ? 'let' : 'stopped'} the page ${quote(found.name)} ${version ? 'send' : 'sending'} messages, tasks and asks`
  deps.timeline.record(actor, 'control', what, { shapes: linkTo(found) })
  return { allowed: Boolean(version) }
}

export const actAsCard: Handler<CardsDeps, 'actAsCard'> = async (deps, input, caller) => {
  const found = requireCard(deps, input.id, ...PAGE_CARDS)
  const { shape, name } = found
  const version = await versionOf(shape.props)
  if (version !== input.version || version !== deps.cards.get(shape.id)?.allowedVersion)
    throw new Problem('forbidden', 'No person has allowed this page, as it is now, to send anything.')
  deps.cards.countCall(shape.id)
  return deps.idempotency.once(caller, () => {
    const { action, text } = input
    const from = {
      kind: 'card',
      name: CARD_SENDER + name,
      guest: caller.actor.guest,
      member: caller.actor.member,
    } as const
    const shapes = linkTo(found)
    if (action === 'message') return { id: serialId('m', tellCardsAgent(deps, found, from, text)) }
    if (action === 'ask') {
      deps.timeline.record(from, 'ask', `asked ${quote(text, 200)}`, { shapes })
      const options = input.options?.length ? [...new Set(input.options)] : undefined
      return { id: deps.asks.add({ by: from.name, question: text, options, shapes }).id }
    }
    const title = clip(text.replace(/[\s\p{Cc}]+/gu, ' '), 200)
    return { id: addTask(deps, from, { title, shapes, note: title === text ? undefined : text }).id }
  })
}

/** Only the agent that wrote the code is told, since code chooses the words of its errors. */
export const reportCardError: Handler<CardsDeps, 'reportCardError'> = async (
  deps,
  { id, version, message },
  { actor },
) => {
  const found = requireCard(deps, id, 'app')
  const isCurrent = version === (await versionOf(found.shape.props))
  const { author, error } = deps.cards.get(found.shape.id) ?? {}
  if (!isCurrent || error) return {}
  deps.cards.noteError(found.shape.id, message)
  if (author && deps.agents.get(author)?.ended === 0 && mayDirectAgents(actor)) {
    // Whoever may not direct that agent could send any words as an error.
    const detail = deps.directors.mayDirect(actor.member, author)
      ? `: ${quote(message, 1000)}. Mend it`
      : '. scene with its id has the error'
    const text = `Your app ${quote(found.name)} failed in a browser${detail}.`
    deps.messages.notify(author, {
      kind: 'appError',
      text,
      words: message,
      shapes: linkTo(found),
      guest: actor.guest,
    })
  }
  return {}
}

export const captureCard: Handler<CardsDeps, 'captureCard'> = (deps, { id, image, of }) => {
  deps.cards.capture(requireCard(deps, id).shape.id, image, of)
  return {}
}
