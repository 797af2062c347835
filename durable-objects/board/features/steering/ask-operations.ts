import { CARD_SENDER } from '../../../../protocol/cards.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { APPROVAL, type Ask } from '../../../../protocol/operations/steering/asks.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal, type Handler } from '../../core/handler.ts'
import { isShownTo, linksShownTo } from '../../core/visibility.ts'
import { linksTo } from '../../core/shape-links.ts'
import { MODE_MEANS } from './control.ts'
import type { SteeringDeps } from './deps.ts'
import { authorityOf } from './directors.ts'

export const createAsk: Handler<SteeringDeps, 'createAsk'> = async (deps, input, caller) => {
  const { question, approval, mode } = input
  const { actor } = caller

  const choices = input.options?.length ? [...new Set(input.options)] : undefined
  if (choices && (approval || mode))
    throw new Problem(
      'bad_input',
      'an approval or a change of mode has its own: approve and reject.',
      'options',
    )
  const shapes = await linksTo(deps, input.shapes)
  return deps.idempotency.once(caller, () => {
    deps.timeline.record(actor, 'ask', `asked ${quote(question, 200)}`, { shapes })
    return deps.asks.add({
      by: actor.name,
      question,
      options: approval || mode ? APPROVAL : choices,
      mode,
      shapes,
    })
  })
}

/** A guest is not shown an ask that was settled and is older than their link. */
export function getAsk(deps: SteeringDeps, { id }: Input<'getAsk'>, { actor }: Caller): Ask {
  const ask = deps.asks.require(id)
  if (ask.status === 'pending' || isShownTo(actor, ask.at))
    return { ...ask, shapes: linksShownTo(deps, actor, ask.shapes) }
  throw new Problem('not_found', `there is no ask ${quote(id)}.`, 'id')
}

/** Reads an ask for the agent that waited on it, and closes the message that would repeat the answer. */
export const collectAsk = internal(
  {},
  ({ asks, queue, announce }: SteeringDeps, { id }: Input<'getAsk'>, { actor }: Caller): Ask => {
    const ask = asks.require(id)
    const message = actor.kind === 'agent' && asks.messageOf(id)
    if (message && queue.finish(message, actor.name, 'done')) announce('messages', 'agents')
    return ask
  },
)

export const listAsks: Handler<SteeringDeps, 'listAsks'> = (deps, _input, caller) => ({
  asks: deps.asks.pending().map((ask) => getAsk(deps, ask, caller)),
})

/** Whether the asker is an html card. It has no inbox: its tab fetches the answer. */
const isPage = ({ agents }: SteeringDeps, asker: string): boolean =>
  asker.startsWith(CARD_SENDER) && !agents.get(asker)

function requirePending(deps: SteeringDeps, id: string, caller: Caller): Ask {
  const ask = getAsk(deps, { id }, caller)
  if (ask.status === 'pending') return ask
  throw new Problem(
    'settled',
    ask.answer
      ? `${quote(ask.answeredBy!)} has answered ${ask.id}: ${quote(ask.answer, 200)}.`
      : `${ask.id} was withdrawn.`,
  )
}

export const answerAsk: Handler<SteeringDeps, 'answerAsk'> = (deps, input, caller) =>
  deps.idempotency.once(caller, () => {
    const { actor } = caller
    const { id, by, question, options, mode, shapes } = requirePending(deps, input.id, caller)
    const answer = options
      ? (options.find((each) => each === input.answer) ??
        options.find((each) => each.toLowerCase() === input.answer.toLowerCase()))
      : input.answer
    if (!answer)
      throw new Problem(
        'bad_input',
        `give one of ${options!.map((each) => quote(each)).join(', ')}.`,
        'answer',
      )
    const newMode = answer === APPROVAL[0] ? mode : undefined
    const reason = input.reason || undefined
    const because = reason ? `, because ${quote(reason)}` : ''
    deps.listeners.nudge()
    deps.timeline.record(actor, 'ask', `answered ${by}: ${quote(answer, 200)}${clip(because, 200)}`, {
      shapes,
    })
    if (isPage(deps, by)) return deps.asks.close(id, { answer, reason, by: actor.name })
    const asker = deps.agents.address(by)
    // A worker has its agent's mode.
    for (const name of newMode ? [asker, deps.agents.get(asker)!.under ?? asker] : [])
      deps.agents.set(name, 'mode', newMode!)
    const text = `${quote(actor.name)} answered ${id} (${quote(question, 120)}): ${answer}${because}`
    const message = deps.messages.notify(asker, {
      kind: 'askClosed',
      words: `${actor.name} answered “${clip(question, 120)}”: ${answer}${reason ? `. ${reason}` : ''}`,
      member: authorityOf(actor),
      text: newMode ? `${text}. ${MODE_MEANS[newMode]}` : text,
      shapes,
      guest: actor.guest,
    })
    return deps.asks.close(id, { answer, reason, by: actor.name, message })
  })

export const withdrawAsk: Handler<SteeringDeps, 'withdrawAsk'> = (deps, input, caller) =>
  deps.idempotency.once(caller, () => {
    const { actor } = caller
    const { id, by, question } = requirePending(deps, input.id, caller)
    if (actor.kind === 'agent' && actor.name !== by)
      throw new Problem('forbidden', `${id} is ${quote(by)}'s to withdraw.`)
    const text = `${quote(actor.name)} dismissed ${id} (${quote(question, 120)}) without an answer.`
    const message =
      actor.kind === 'person' && !isPage(deps, by)
        ? deps.messages.notify(deps.agents.address(by), { kind: 'askClosed', text, guest: actor.guest })
        : undefined
    deps.listeners.nudge()
    deps.timeline.record(
      actor,
      'ask',
      `${actor.kind === 'person' ? 'dismissed' : 'withdrew'} ${quote(question, 200)}`,
    )
    return deps.asks.close(id, { message })
  })
