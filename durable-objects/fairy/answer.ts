import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import type { Kit } from './kit.ts'
import { REMEMBERED, type FairyRun } from './memory.ts'
import type { Needs } from './needs.ts'

/** The last to ask is answered, and so is each other asker. An answer gets none, or two fairies would thank each other without end. */
export async function answer(
  { memory, reportProgress }: Needs,
  kit: Kit,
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
  for (const { id } of new Map(owed.map((request) => [request.from, request])).values()) {
    // An asker whose queue is full must not keep the fairy from other work.
    await kit
      .call('sendMessage', { replyTo: id, text, failed: outcome === 'failed' }, `${key} ${id}`)
      .catch((error: unknown) => {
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
