import type { AssistantModelMessage, ModelMessage } from 'ai'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import type { Message, MessageKind } from '../../protocol/operations/steering/messages.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { KeyedLine, StoredFairy } from '../board/features/fairies/fairies.ts'
import type { FairyStatus, ProgressReport } from '../board/features/fairies/progress.ts'
import { BUDGET_USED } from '../board/features/fairies/usage.ts'
import type { Busy } from '../models/failures.ts'
import { answer } from './answer.ts'
import { isWaiting, nextRetry } from './back-off.ts'
import { briefingFor } from './briefing.ts'
import { callsIn, canGoOn, setupOf, summaryOf, textIn, userTurn } from './conversation.ts'
import { runCalls } from './tool-calls.ts'
import type { Toolkit } from './toolkit.ts'
import { isHalted, REMEMBERED, type FairyRun, type Progress, type Request } from './memory.ts'
import { ATTEMPTS } from './model.ts'
import type { FairyDeps } from './deps.ts'
import { asData, instructionsFor, requestText } from './prompt.ts'
import { logError } from '../log.ts'
import { letOthersRun } from '../yielding.ts'

/** Milliseconds between updates of streamed text to tabs. */
const STREAMING = 250

/**
 * Messages that do not count towards the chain of agents' requests: a person answers an ask, and zones have
 * their own limit.
 */
const UNCOUNTED: (MessageKind | undefined)[] = ['askClosed', 'zoneJob']

function chainAfter(chain: Progress['chain'], requests: Request[]): Progress['chain'] {
  const at = Date.now()
  if (requests.some(({ fromKind }) => fromKind === 'person')) return { length: 0, at }
  if (requests.every(({ kind }) => UNCOUNTED.includes(kind))) return chain
  return { length: at - chain.at > LIMITS.chainMinutes * 60_000 ? 1 : chain.length + 1, at }
}

/** The chat's line for what the model writes after turn `n`. */
const textLine = (n: number, text: string): KeyedLine => ({
  key: `text ${n}`,
  kind: 'text',
  text: clip(text.trim(), LIMITS.messageLength),
})

/** A fairy's agent loop, which runs until no message is left. Each pass does one thing, chosen by the stored state. */
export class AgentLoop {
  private step: AbortController | undefined
  /** The latest stop that any report has told of. */
  private haltedAt = 0
  private cuts = 0
  /** The status returned by the previous pass's last report, which saves a call. */
  private latestStatus: FairyStatus | undefined

  constructor(private readonly deps: FairyDeps) {}

  async run(): Promise<void> {
    const { memory } = this.deps
    for (;;) {
      const status = this.latestStatus ?? (await this.deps.reportProgress({}))
      this.latestStatus = undefined
      await letOthersRun()
      try {
        if (!(await this.advance(status))) return
      } catch (error) {
        if (!memory.progress.run || memory.progress.run.ending) throw error
        if (!(error instanceof Problem)) logError('fairy failed', error)
        this.end(
          'failed',
          error instanceof Problem ? error.message : 'The server failed while I worked. Ask me again.',
        )
      }
    }
  }

  /** Reports progress, and aborts the model's answer if there is a new request or a stop. */
  async checkForInterrupt(report: ProgressReport = {}): Promise<void> {
    const { step } = this
    const status = await this.deps.reportProgress(report).catch(() => undefined)
    const { run } = this.deps.memory.progress
    this.haltedAt = Math.max(this.haltedAt, status?.haltedAt ?? 0)
    if (!status || (run && isHalted(run, status))) this.step?.abort()
    else if (this.newIn(status).some(({ isRequest }) => isRequest) || (run && this.isDropped(run, status)))
      step?.abort()
  }

  private newIn({ messages }: FairyStatus): FairyStatus['messages'] {
    return messages.filter(
      ({ id }) => !this.deps.memory.progress.run?.requests.some((request) => request.id === id),
    )
  }

  /** Whether the run's requests have all left the queue, as when its task is deleted. */
  private isDropped({ requests }: FairyRun, { messages }: FairyStatus): boolean {
    return !messages.some(({ id }) => requests.some((request) => request.id === id))
  }

  /** Runs one pass. Returns false if there was nothing to do. */
  private async advance(status: FairyStatus): Promise<boolean> {
    const { memory } = this.deps
    const { run } = memory.progress
    const toolkit = this.deps.kitFor(status.fairy, run ? (run.startedAt ?? 0) : status.haltedAt)
    const last = memory.lastTurn()
    const { calls = [], others = [] } = Object.groupBy(this.newIn(status), ({ isRequest, stop }) =>
      isRequest && !stop ? 'calls' : 'others',
    )

    // A team's lead holds back its answer until it has seen its members' results.
    const isHeld =
      last?.message.role === 'assistant' &&
      callsIn(last.message).length === 0 &&
      (status.isLeading || calls.some(({ kind }) => kind === 'teamResults'))

    if (run?.ending) await answer(this.deps, toolkit, run, status)
    else if (run && isHalted(run, status)) this.end('failed', 'Stopped.')
    else if (run && last?.message.role === 'assistant' && !isHeld)
      await this.act(await this.withServers(toolkit, run, status), run, last.n, last.message, status)
    else if (run && this.isDropped(run, status)) this.end('failed', 'Called off.')
    else if (others.length > 0) await this.overhear(others)
    else if (calls.length > 0) await this.accept(toolkit, calls, status)
    else if (run && !isHeld && !isWaiting(run.retry))
      await this.think(await this.withServers(toolkit, run, status), run, status)
    else return false
    return true
  }

  private withServers(toolkit: Toolkit, { requests }: FairyRun, { servers }: FairyStatus): Promise<Toolkit> {
    const { outside, reportProgress } = this.deps
    return outside.extend(toolkit, servers, (text) =>
      reportProgress({ lines: [{ key: `${requests[0]!.id} ${text}`, kind: 'error', text }] }),
    )
  }

  private async overhear(messages: Request[]): Promise<void> {
    for (const { from, text } of messages)
      this.deps.memory.remember(`You heard ${quote(from)} say ${quote(text, REMEMBERED.characters)}`)
    this.deps.memory.save()
    await this.deps.reportProgress({ overheard: idsOf(messages) })
  }

  private async accept(toolkit: Toolkit, calls: Message[], { fairy, haltedAt }: FairyStatus): Promise<void> {
    const { memory, reportProgress } = this.deps
    const { progress } = memory
    const requests: Request[] = calls.map(({ deliveries: _deliveries, team: _team, ...request }) => request)
    await reportProgress({
      accepted: idsOf(requests),
      lines: calls.map(({ id, from, text, words, team }) => ({
        key: id,
        kind: 'request',
        by: from,
        text: words || text,
        members: team?.members,
      })),
    })
    const isFromPerson = requests.some(({ fromKind }) => fromKind === 'person')
    const chain = chainAfter(progress.chain, requests)
    const take = (): FairyRun => {
      const run = (progress.run ??= {
        requests: [],
        startedAt: haltedAt,
        steps: 0,
        tokens: 0,
        faults: {},
        hasChanged: false,
        hasReviewed: false,
      })
      run.requests.push(...requests)
      // A new request from a person resets the limits on steps and tokens.
      if (isFromPerson) Object.assign(run, { steps: 0, tokens: 0, hasReviewed: false })
      progress.chain = chain
      return run
    }
    if (chain.length > LIMITS.fairyChain && chain !== progress.chain) {
      take()
      return this.end(
        'failed',
        `I have taken ${LIMITS.fairyChain} requests in a row from agents, and go on once a person writes to me.`,
      )
    }
    const turn = await this.brief(toolkit, fairy, requests)
    take()
    memory.save(turn)
  }

  /** The turn that gives the model these requests, with the board as it is now. */
  private async brief(
    toolkit: Toolkit,
    fairy: StoredFairy,
    requests: Request[],
    summary?: string[],
  ): Promise<ModelMessage> {
    const { progress } = this.deps.memory
    // The briefing can fail if the board changes while it is read. The model then goes without one.
    const briefing = await briefingFor(toolkit, fairy, requests, progress).catch(() => undefined)
    progress.clock = briefing?.clock ?? progress.clock
    const done = summary && `You have begun on this. Go on from here:\n${asData(summary.join('\n'))}`
    const parts = [briefing?.text, ...requests.map(requestText), done]
    return userTurn(parts.filter(Boolean).join('\n'), briefing?.picture)
  }

  private async restart(toolkit: Toolkit, run: FairyRun, fairy: StoredFairy): Promise<void> {
    const { memory } = this.deps
    const summary = summaryOf(memory.turns(), run.summary)
    const turn = await this.brief(toolkit, fairy, run.requests, summary)
    Object.assign(run, { summary, length: 0 })
    memory.restart(turn)
  }

  private async think(toolkit: Toolkit, run: FairyRun, { fairy, tokensLeft }: FairyStatus): Promise<void> {
    const { memory, reportProgress } = this.deps
    if (tokensLeft <= 0) return this.end('failed', BUDGET_USED)
    if (run.steps >= LIMITS.fairySteps || run.tokens >= LIMITS.fairyTokens) {
      const limit =
        run.steps >= LIMITS.fairySteps ? `${LIMITS.fairySteps} steps` : `${LIMITS.fairyTokens} tokens`
      return this.end(
        'failed',
        `I stopped at the limit of ${limit} for one request. Ask me to go on if there is more to do.`,
      )
    }
    const prompt = {
      instructions: instructionsFor(fairy),
      tools: toolkit.tools,
      cacheKey: fingerprint(this.deps.model),
    }
    const turns = memory.turns()
    const setup = setupOf(prompt)
    if (!canGoOn(run, turns, memory.bytes, setup)) return this.restart(toolkit, run, fairy)
    // A stop may have come while the tools were being listed.
    if (this.haltedAt > (run.startedAt ?? 0)) return
    run.setup = setup
    // Counted first, so that a step that brings the server down is not tried for ever.
    run.steps++
    memory.save()

    const { n } = memory.lastTurn()!
    // Providers refuse an answer with nothing in it as a part of the history.
    const messages = turns.filter(({ content }) => content.length > 0)
    const step = (this.step = new AbortController())
    const timer = setTimeout(() => step.abort('late'), LIMITS.stepSeconds * 1000)
    let shown = { at: 0, done: Promise.resolve() }
    const { message, failure, text, faults, tokens, cached, length } = await this.deps
      .askModel({ ...prompt, messages }, step.signal, (written) => {
        if (Date.now() - shown.at >= STREAMING)
          shown = {
            at: Date.now(),
            done: shown.done.then(() => this.checkForInterrupt({ lines: [textLine(n, written)] })),
          }
      })
      .finally(async () => {
        clearTimeout(timer)
        this.step = undefined
        await shown.done
      })

    run.tokens += tokens
    if (message) Object.assign(run, { faults, length, retry: undefined })
    memory.save(...(message ? [message] : []))
    const status = await reportProgress({ tokens, cached, lines: [textLine(n, message ? text : '')] })
    if (failure) return this.recover(failure, toolkit, run, fairy)
    this.latestStatus = status
    this.cuts = message || step.signal.aborted ? 0 : this.cuts + 1
    if (step.signal.reason === 'late')
      this.end('failed', `The model did not finish a step within ${LIMITS.stepSeconds} seconds.`)
    if (this.cuts === ATTEMPTS)
      this.end('failed', `The model's answer broke off ${ATTEMPTS} times in a row. Ask me again.`)
  }

  /** Waits for a busy provider. A conversation that is refused, as when it is too long for this model, gets one new start. */
  private async recover(
    failure: Problem | Busy,
    toolkit: Toolkit,
    run: FairyRun,
    fairy: StoredFairy,
  ): Promise<void> {
    const { memory, reportProgress } = this.deps
    if (failure instanceof Problem) {
      if (failure.code === 'bad_input' && run.length) return this.restart(toolkit, run, fairy)
      throw failure
    }
    run.steps--
    run.retry = nextRetry(failure, run.retry)
    memory.save()
    await reportProgress({
      lines: [{ key: `wait ${memory.lastTurn()!.n}`, kind: 'wait', text: run.retry.text }],
    })
  }

  /** Runs the tool calls of a stored message. With none, it has the model check its work once, or else ends the run. */
  private async act(
    toolkit: Toolkit,
    run: FairyRun,
    n: number,
    message: AssistantModelMessage,
    { fairy }: FairyStatus,
  ): Promise<void> {
    const { memory } = this.deps
    if (callsIn(message).length > 0) {
      this.latestStatus = await runCalls(this.deps, toolkit, run, n, message)
      return
    }
    const look =
      run.hasChanged && !run.hasReviewed && fairy.abilities.includes('look')
        ? await this.lookAtWork(toolkit, fairy)
        : undefined
    const said = textIn(message) || (run.hasChanged || run.hasReviewed ? 'Done.' : '')
    if (!said) return this.end('failed', 'The model gave no answer.')
    if (!look?.picture || run.steps >= LIMITS.fairySteps) return this.end('done', said)
    // It will answer again, so this answer leaves the chat.
    await this.deps.reportProgress({ lines: [textLine(n - 1, '')] })
    run.hasReviewed = true
    run.hasChanged = false

    const check =
      'Before you finish, check this picture of your work against the request. Mend any lint or fault, or else give your answer again.'
    memory.save(
      userTurn([asData(look.text), check, requestText(run.requests.at(-1)!)].join('\n'), look.picture),
    )
  }

  private async lookAtWork(toolkit: Toolkit, { name }: StoredFairy): ReturnType<Toolkit['use']> {
    const { agents } = await toolkit.call('listAgents', {})
    return toolkit.use('look', { page: agents.find((agent) => agent.name === name)?.cursor?.page })
  }

  private end(outcome: 'done' | 'failed', text: string): void {
    const { memory } = this.deps
    memory.progress.run!.ending = { outcome, text: clip(text, LIMITS.messageLength) }
    this.cuts = 0
    memory.progress.run!.retry = undefined
    memory.save()
  }
}
