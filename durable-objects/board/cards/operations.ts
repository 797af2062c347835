import { labelOf, versionOf } from '../../../cards/record.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { CARD_SENDER } from '../../../protocol/cards.ts'
import { historyStartOf } from '../../../protocol/guests.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { ShapeLink } from '../../../protocol/operations/common.ts'
import { Problem } from '../../../protocol/problem.ts'
import { clip, quote } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import { linksTo } from '../operations/links.ts'
import { addTask } from '../operations/task-changes.ts'
import type { Parts } from '../parts.ts'
import { serialId } from '../serial-ids.ts'
import { type Found, requireCard } from './require-card.ts'

const linkTo = ({ name, shape }: Found): ShapeLink[] => [{ id: name, record: shape.id }]

/** Sends to the agent that made a card or last changed it, or else to all. */
function tellItsAgent(
  { shapes, agents, messages, timeline }: Parts,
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

export function card(parts: Parts, { id, isRead }: { id: string; isRead?: boolean }): Found {
  const found = requireCard(parts, id)
  if (isRead) parts.indexer.noteRead(found.shape.id)
  return found
}

export function getCardState(
  parts: Parts,
  { id }: Input<'getCardState'>,
  { actor }: Caller,
): Output<'getCardState'> {
  const { shape } = requireCard(parts, id)
  const { allowedBy, allowedVersion, captureOf } = parts.cards.get(shape.id) ?? {}
  return {
    comments: parts.cards.comments(shape.id, historyStartOf(actor)),
    allowed: allowedBy && allowedVersion ? { by: allowedBy, version: allowedVersion } : undefined,
    captured: captureOf ?? undefined,
  }
}

export const commentOnCard = (
  parts: Parts,
  { id, ...comment }: Input<'commentOnCard'>,
  caller: Caller,
): Output<'commentOnCard'> =>
  parts.idempotency.once(caller, () => {
    const found = requireCard(parts, id, 'diff')
    const { path, line, side, code, text } = comment
    const place = `${quote(path)} line ${line}${side === 'old' ? ' (removed)' : ''}${code && ` ${quote(code.trim(), 200)}`}`
    const message = tellItsAgent(parts, found, caller.actor, `Comment on ${place}: ${text}`)
    parts.cards.addComment(found.shape.id, { ...comment, by: caller.actor.name, message })
    return { id: serialId('m', message) }
  })

export const submitCard = (
  parts: Parts,
  { id, button, values }: Input<'submitCard'>,
  caller: Caller,
): Output<'submitCard'> =>
  parts.idempotency.once(caller, () => {
    const found = requireCard(parts, id, 'panel')
    const text = `Submitted the panel ${quote(found.name)}${button ? ` with ${quote(button)}` : ''}: ${values}`
    return { id: serialId('m', tellItsAgent(parts, found, caller.actor, text)) }
  })

/** A task, so that one agent takes the job, and a message, so that those that wait hear of it. */
export async function queueImport(
  parts: Parts,
  { id, frame, address }: { id: string; frame: string; address: string },
  caller: Caller,
): Promise<Output<'requestImport'>> {
  const shapes = await linksTo(parts, [id, frame])
  return parts.idempotency.once(caller, () => {
    const { actor } = caller
    const { name, shape } = requireCard(parts, id, 'file')
    const read = shape.props.text ? `scene with ids [${quote(name)}] has its text, and the file` : 'The file'
    const note = `${read} is at ${address}. Draw its contents as cards (markdown, table, code, chart), each with "in": ${quote(frame)}.`
    const title = clip(`Import ${labelOf(shape)}`, 200)
    const task = addTask(parts, actor, { title, shapes, note })
    const text = `Please import ${quote(labelOf(shape))}: claim task ${task.id} first. ${note}`
    parts.messages.send({ from: actor.name, fromKind: actor.kind, guest: actor.guest, text, shapes })
    return { id: task.id, frame }
  })
}

export async function allowCard(
  parts: Parts,
  { id, version }: Input<'allowCard'>,
  { actor }: Caller,
): Promise<Output<'allowCard'>> {
  const found = requireCard(parts, id, 'html')
  if (version && version !== (await versionOf(found.shape.props)))
    throw new Problem('stale', 'The page has changed since you saw it. Look at it again.')
  parts.cards.allow(found.shape.id, version ? actor.name : null, version ?? null)
  const what = `${version ? 'let' : 'stopped'} the page ${quote(found.name)} ${version ? 'send' : 'sending'} messages, tasks and asks`
  parts.timeline.record(actor, 'control', what, { shapes: linkTo(found) })
  return { allowed: Boolean(version) }
}

export async function actAsCard(
  parts: Parts,
  input: Input<'actAsCard'>,
  caller: Caller,
): Promise<Output<'actAsCard'>> {
  const found = requireCard(parts, input.id, 'html')
  const { shape, name } = found
  const version = await versionOf(shape.props)
  if (version !== input.version || version !== parts.cards.get(shape.id)?.allowedVersion)
    throw new Problem('forbidden', 'No person has allowed this page, as it is now, to send anything.')
  parts.cards.countCall(shape.id)
  return parts.idempotency.once(caller, () => {
    const { action, text } = input
    const from = { kind: 'card', name: CARD_SENDER + name, guest: caller.actor.guest } as const
    const shapes = linkTo(found)
    if (action === 'message') return { id: serialId('m', tellItsAgent(parts, found, from, text)) }
    if (action === 'ask') {
      parts.timeline.record(from, 'ask', `asked ${quote(text, 200)}`, { shapes })
      const options = input.options?.length ? [...new Set(input.options)] : undefined
      return { id: parts.asks.add({ by: from.name, question: text, options, shapes }).id }
    }
    const title = clip(text.replace(/[\s\p{Cc}]+/gu, ' '), 200)
    return { id: addTask(parts, from, { title, shapes, note: title === text ? undefined : text }).id }
  })
}

export function captureCard(parts: Parts, { id, image, of }: Input<'captureCard'>): Output<'captureCard'> {
  parts.cards.capture(requireCard(parts, id).shape.id, image, of)
  return {}
}
