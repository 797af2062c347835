import { labelOf, versionOf } from '../../../../cards/record.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { CARD_SENDER } from '../../../../protocol/cards.ts'
import { historyStartOf } from '../../../../protocol/guests.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal } from '../../core/internal-operation.ts'
import { linksTo } from '../../core/shape-links.ts'
import { addTask } from '../steering/task-changes.ts'
import { serialId } from '../../core/serial-ids.ts'
import type { CardsDeps } from './deps.ts'
import { type Found, requireCard } from './require-card.ts'

const linkTo = ({ name, shape }: Found): ShapeLink[] => [{ id: name, record: shape.id }]

/** Sends to the agent that made a card or last changed it, or else to all. */
function tellItsAgent(
  { shapes, agents, messages, timeline }: CardsDeps,
  card: Found,
  from: Pick<Actor, 'name' | 'guest'> & { kind: 'person' | 'agent' | 'card' },
  text: string,
): number {
  const { maker, changer } = shapes.row(card.shape.id)!
  const to = [maker, changer].find((name) => name !== from.name && agents.get(name)?.ended === 0)
  timeline.record(from, 'message', `told ${to ?? 'all agents'}: ${quote(text, 200)}`, {
    shapes: linkTo(card),
  })
  return messages.send({
    from: from.name,
    fromKind: from.kind,
    guest: from.guest,
    to,
    text,
    shapes: linkTo(card),
  })
}

export const card = internal(
  { passive: true, isRead: true },
  (deps: CardsDeps, { id, isRead }: { id: string; isRead?: boolean }): Found => {
    const found = requireCard(deps, id)
    if (isRead) deps.indexer.noteRead(found.shape.id)
    return found
  },
)

export function getCardState(
  deps: CardsDeps,
  { id }: Input<'getCardState'>,
  { actor }: Caller,
): Output<'getCardState'> {
  const { shape } = requireCard(deps, id)
  const { allowedBy, allowedVersion, captureOf } = deps.cards.get(shape.id) ?? {}
  return {
    comments: deps.cards.comments(shape.id, historyStartOf(actor)),
    allowed: allowedBy && allowedVersion ? { by: allowedBy, version: allowedVersion } : undefined,
    captured: captureOf ?? undefined,
  }
}

export const commentOnCard = (
  deps: CardsDeps,
  { id, ...comment }: Input<'commentOnCard'>,
  caller: Caller,
): Output<'commentOnCard'> =>
  deps.idempotency.once(caller, () => {
    const found = requireCard(deps, id, 'diff')
    const { path, line, side, code, text } = comment
    const place = `${quote(path)} line ${line}${side === 'old' ? ' (removed)' : ''}${code && ` ${quote(code.trim(), 200)}`}`
    const message = tellItsAgent(deps, found, caller.actor, `Comment on ${place}: ${text}`)
    deps.cards.addComment(found.shape.id, { ...comment, by: caller.actor.name, message })
    return { id: serialId('m', message) }
  })

export const submitCard = (
  deps: CardsDeps,
  { id, button, values }: Input<'submitCard'>,
  caller: Caller,
): Output<'submitCard'> =>
  deps.idempotency.once(caller, () => {
    const found = requireCard(deps, id, 'panel')
    const text = `Submitted the panel ${quote(found.name)}${button ? ` with ${quote(button)}` : ''}: ${values}`
    return { id: serialId('m', tellItsAgent(deps, found, caller.actor, text)) }
  })

/** A task, so that one agent takes the job, and a message, so that those that wait hear of it. */
export async function requestImport(
  deps: CardsDeps,
  { id, frame, address }: { id: string; frame: string; address: string },
  caller: Caller,
): Promise<Output<'requestImport'>> {
  const shapes = await linksTo(deps, [id, frame])
  return deps.idempotency.once(caller, () => {
    const { actor } = caller
    const { name, shape } = requireCard(deps, id, 'file')
    const read = shape.props.text ? `scene with ids [${quote(name)}] has its text, and the file` : 'The file'
    const note = `${read} is at ${address}. Draw its contents as cards (markdown, table, code, chart), each with "in": ${quote(frame)}.`
    const title = clip(`Import ${labelOf(shape)}`, 200)
    const task = addTask(deps, actor, { title, shapes, note })
    const text = `Please import ${quote(labelOf(shape))}: claim task ${task.id} first. ${note}`
    deps.messages.send({ from: actor.name, fromKind: actor.kind, guest: actor.guest, text, shapes })
    return { id: task.id, frame }
  })
}

export async function allowCard(
  deps: CardsDeps,
  { id, version }: Input<'allowCard'>,
  { actor }: Caller,
): Promise<Output<'allowCard'>> {
  const found = requireCard(deps, id, 'html')
  if (version && version !== (await versionOf(found.shape.props)))
    throw new Problem('stale', 'The page has changed since you saw it. Look at it again.')
  deps.cards.allow(found.shape.id, version ? actor.name : null, version ?? null)
  const what = `${version ? 'let' : 'stopped'} the page ${quote(found.name)} ${version ? 'send' : 'sending'} messages, tasks and asks`
  deps.timeline.record(actor, 'control', what, { shapes: linkTo(found) })
  return { allowed: Boolean(version) }
}

export async function actAsCard(
  deps: CardsDeps,
  input: Input<'actAsCard'>,
  caller: Caller,
): Promise<Output<'actAsCard'>> {
  const found = requireCard(deps, input.id, 'html')
  const { shape, name } = found
  const version = await versionOf(shape.props)
  if (version !== input.version || version !== deps.cards.get(shape.id)?.allowedVersion)
    throw new Problem('forbidden', 'No person has allowed this page, as it is now, to send anything.')
  deps.cards.countCall(shape.id)
  return deps.idempotency.once(caller, () => {
    const { action, text } = input
    const from = { kind: 'card', name: CARD_SENDER + name, guest: caller.actor.guest } as const
    const shapes = linkTo(found)
    if (action === 'message') return { id: serialId('m', tellItsAgent(deps, found, from, text)) }
    if (action === 'ask') {
      deps.timeline.record(from, 'ask', `asked ${quote(text, 200)}`, { shapes })
      const options = input.options?.length ? [...new Set(input.options)] : undefined
      return { id: deps.asks.add({ by: from.name, question: text, options, shapes }).id }
    }
    const title = clip(text.replace(/[\s\p{Cc}]+/gu, ' '), 200)
    return { id: addTask(deps, from, { title, shapes, note: title === text ? undefined : text }).id }
  })
}

export function captureCard(deps: CardsDeps, { id, image, of }: Input<'captureCard'>): Output<'captureCard'> {
  deps.cards.capture(requireCard(deps, id).shape.id, image, of)
  return {}
}
