import { PEOPLE } from '../../protocol/operations/steering/messages.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import type { Toolkit } from './toolkit.ts'
import { REMEMBERED, type FairyRun } from './memory.ts'
import type { FairyDeps } from './deps.ts'

/**
 * Sends a finished run's answer to each requester's latest request, and to each comment. A reply from an agent is not answered, or
 * two fairies would thank each other forever.
 */
export async function answer(
  { memory, reportProgress }: FairyDeps,
  toolkit: Toolkit,
  run: FairyRun,
  status: FairyStatus,
): Promise<void> {
  const { text, outcome } = run.ending!
  const key = `ending ${run.requests[0]!.id}`
  if (outcome === 'failed') await reportProgress({ lines: [{ key, kind: 'error', text }] })
  const open = run.requests.filter(({ id }) => status.messages.some((message) => message.id === id))
  const owed = open.filter(
    ({ fromKind, replyTo }) => fromKind === 'person' || (fromKind !== 'board' && !replyTo),
  )
  const replies = Array.from(
    new Map(owed.map(({ from, id, kind }) => [kind === 'comment' ? id : from, id])).values(),
    (id) => ({
      id,
      input: { replyTo: id, failed: outcome === 'failed' },
    }),
  )
  // A notice has no sender to answer. These go on with what a person began, and a zone has no other place for a failure.
  const isAwaited = open.some(
    ({ kind }) =>
      kind === 'askClosed' || kind === 'flowEnded' || (kind === 'zoneJob' && outcome === 'failed'),
  )
  for (const { id, input } of replies.length === 0 && isAwaited
    ? [{ id: PEOPLE, input: { to: PEOPLE } }]
    : replies) {
    // One requester's full queue must not block the fairy.
    await toolkit.call('sendMessage', { ...input, text }, `${key} ${id}`).catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error
    })
  }
  await reportProgress({ ending: run.ending, using: null, settled: open.map(({ id }) => ({ id, outcome })) })
  const asked = run.requests.map(
    ({ from, text: request }) => `${quote(from)} asked ${quote(request, REMEMBERED.characters)}`,
  )
  memory.remember(
    `${asked.slice(-3).join('; ')}. You ${outcome === 'done' ? 'answered' : 'gave up'}: ${quote(text, REMEMBERED.characters)}`,
  )
  memory.progress.run = undefined
  memory.save()
}
