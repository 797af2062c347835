import type { Actor } from '../../../../protocol/actor.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { serialOf } from '../../core/serial-ids.ts'
import { verdictIn } from './jobs.ts'
import type { Runs } from './runs.ts'

/** Refuses an answer to a flow's step that would come to nothing, while its sender can still mend it. A fairy's step has no second turn. */
export function checkAnswer(
  runs: Runs,
  original: Message,
  { text, failed }: Input<'sendMessage'>,
  { id }: Actor,
): void {
  if (original.kind !== 'flowStep') return
  const [kind] = runs
    .open()
    .flatMap(({ jobs, blocks }) =>
      jobs.flatMap(({ message, block }) =>
        message === serialOf('m', original.id) ? blocks[block]!.kind : [],
      ),
    )
  if (!kind) throw new Problem('settled', 'that step has had its answer, or its run has ended.', 'replyTo')
  if (kind === 'if' && !failed && !verdictIn(text) && !id.startsWith(FAIRY_ACTOR))
    throw new Problem('bad_input', 'the answer to a condition starts with yes, no or maybe.', 'text')
}
