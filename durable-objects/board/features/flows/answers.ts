import type { Actor } from '../../../../protocol/actor.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { serialOf } from '../../core/serial-ids.ts'
import type { FlowsDeps } from './deps.ts'
import { verdictIn } from './jobs.ts'
import { modelMadeFor } from './model-block.ts'

/** Refuses an answer to a flow's step that would come to nothing, while its sender can still mend it. A fairy's step has no second turn. */
export function checkAnswer(
  deps: FlowsDeps,
  original: Message,
  { text, failed, shapes = [] }: Input<'sendMessage'>,
  { id, name }: Actor,
): void {
  if (original.kind !== 'flowStep') return
  const { job, kind } =
    deps.runs
      .open()
      .flatMap(({ jobs, blocks }) => jobs.map((each) => ({ job: each, kind: blocks[each.block]!.kind })))
      .find((step) => step.job.message === serialOf('m', original.id)) ?? {}
  if (kind === 'model' && !failed && !modelMadeFor(deps, job!, name, shapes))
    throw new Problem(
      'bad_input',
      'draw or import the .glb file as a model card first, and name that card here.',
      'shapes',
    )
  if (!kind) throw new Problem('settled', 'that step has had its answer, or its run has ended.', 'replyTo')
  if (kind === 'if' && !failed && !verdictIn(text) && !id.startsWith(FAIRY_ACTOR))
    throw new Problem('bad_input', 'the answer to a condition starts with yes, no or maybe.', 'text')
}
