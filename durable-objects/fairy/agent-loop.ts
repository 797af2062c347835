import type { AssistantModelMessage } from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import type { Message, MessageKind } from '../../protocol/operations/messages.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { KeptFairy } from '../board/features/fairies/fairies.ts'
import type { FairyStatus, ProgressReport } from '../board/features/fairies/progress.ts'
import { BUDGET_USED } from '../board/features/fairies/usage.ts'
import { answer } from './answer.ts'
import { briefingFor } from './briefing.ts'
import { callsIn, runCalls } from './calls.ts'
import type { Kit } from './kit.ts'
import { type Progress, REMEMBERED, type Request, type FairyRun } from './memory.ts'
import { ATTEMPTS } from './model.ts'
import type { Needs } from './needs.ts'
import { asData, instructionsFor, messagesFor, requestText } from './prompt.ts'
import { logError } from '../log.ts'

/** Milliseconds between the parts of a text that tabs are shown. */
const STREAMING = 250

/** Notices that do not count as requests from agents: only a person answers an ask, and zones have a limit of their own. */
const UNCOUNTED: (MessageKind | undefined)[] = ['askClosed', 'zoneJob']

function chainAfter(chain: Progress['chain'], requests: Request[]): Progress['chain'] {
  const at = Date.now()
  if (requests.some(({ fromKind }) => fromKind === 'person')) return { length: 0, at }
  if (requests.every(({ kind }) => UNCOUNTED.includes(kind))) return chain
  return { length: at - chain.at > LIMITS.chainMinutes * 60_000 ? 1 : chain.length + 1, at }
}

/** A fairy at work, until it has no message left. Each pass does one thing, chosen by what is stored. */
export class Work {
  private step: AbortController | undefined
  /** Not stored: after a crash the model can look again. */
  private picture: string | undefined
  private cuts = 0
  /** The board's answer to the report that ended the last pass, which saves asking again. */
  private heard: FairyStatus | undefined

  constructor(private readonly needs: Needs) {}

  async run(): Promise<void> {
    const { memory } = this.needs
    for (;;) {
      const status = this.heard ?? (await this.needs.reportProgress({}))
      this.heard = undefined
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

  /** Breaks off the model's answer if there is a new request or a stop. */
  async heed(report: ProgressReport = {}): Promise<void> {
    const { step } = this
    const status = await this.needs.reportProgress(report).catch(() => undefined)
    const { run } = this.needs.memory.progress
    if (
      !status ||
      status.isStopped ||
      this.newIn(status).some(({ isCall }) => isCall) ||
      (run && this.isDropped(run, status))
    )
      step?.abort()
  }

  private newIn({ messages }: FairyStatus): FairyStatus['messages'] {
    return messages.filter(
      ({ id }) => !this.needs.memory.progress.run?.requests.some((request) => request.id === id),
    )
  }

  /** A person has ended its session. */
  private isDropped({ requests }: FairyRun, { messages }: FairyStatus): boolean {
    return !messages.some(({ id }) => requests.some((request) => request.id === id))
  }

  /** Says whether there was anything to do. */
  private async advance(status: FairyStatus): Promise<boolean> {
    const { memory } = this.needs
    const { run } = memory.progress
    const kit = this.needs.kitFor(status.fairy)
    const last = memory.turns().at(-1)
    const { calls = [], others = [] } = Object.groupBy(this.newIn(status), ({ isCall, stop }) =>
      isCall && !stop ? 'calls' : 'others',
    )

    // A lead that has nothing more to do for now does not answer until it has seen what its team made.
    const isHeld =
      last?.message.role === 'assistant' &&
      callsIn(last.message).length === 0 &&
      (status.isLeading || calls.some(({ kind }) => kind === 'teamResults'))

    if (run?.ending) await answer(this.needs, kit, run, status)
    else if (run && (status.isStopped || others.some(({ stop, fromKind }) => stop && fromKind === 'person')))
      this.end('failed', 'Stopped.')
    else if (run && last?.message.role === 'assistant' && !isHeld)
      await this.act(await this.withServers(kit, run, status), run, last.n, last.message, status)
    else if (run && this.isDropped(run, status)) this.end('failed', 'Ended.')
    else if (others.length > 0) await this.overhear(others)
    else if (calls.length > 0) await this.accept(kit, calls, status)
    else if (run && !isHeld) await this.think(await this.withServers(kit, run, status), run, status)
    else return false
    return true
  }

  private withServers(kit: Kit, { requests }: FairyRun, { servers }: FairyStatus): Promise<Kit> {
    const { outside, reportProgress } = this.needs
    return outside.extend(kit, servers, (text) =>
      reportProgress({ lines: [{ key: `${requests[0]!.id} ${text}`, kind: 'error', text }] }),
    )
  }

  private async overhear(messages: Request[]): Promise<void> {
    for (const { from, text } of messages)
      this.needs.memory.remember(`You heard ${quote(from)} say ${quote(text, REMEMBERED.characters)}`)
    this.needs.memory.save()
    await this.needs.reportProgress({ settled: messages.map(({ id }) => ({ id, outcome: 'done' })) })
  }

  private async accept(kit: Kit, calls: Message[], { fairy }: FairyStatus): Promise<void> {
    const { memory, reportProgress } = this.needs
    const { progress } = memory
    const requests = calls.map(({ id, from, fromKind, guest, kind, text, replyTo, shapes }) => ({
      kind,
      id,
      guest,
      from,
      fromKind,
      text,
      replyTo,
      shapes,
    }))
    await reportProgress({
      accepted: requests.map(({ id }) => id),
      lines: calls.map(({ id, from, text, team }) => ({
        key: id,
        kind: 'request',
        by: from,
        text: team?.request ?? text,
        members: team?.members,
      })),
    })
    const isFromPerson = requests.some(({ fromKind }) => fromKind === 'person')
    const chain = chainAfter(progress.chain, requests)
    const take = (): FairyRun => {
      const run = (progress.run ??= {
        requests: [],
        steps: 0,
        tokens: 0,
        faults: {},
        hasChanged: false,
        hasReviewed: false,
      })
      run.requests.push(...requests)
      // A person's new request has the whole allowance.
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
    // The board may change while it is read, and the request can be begun without that.
    const briefing = await briefingFor(kit, fairy, requests, progress).catch(() => undefined)
    take()
    this.picture = briefing?.picture
    progress.clock = briefing?.clock ?? progress.clock
    memory.save({ role: 'user', content: briefing?.text ?? requests.map(requestText).join('\n') })
  }

  private async think(kit: Kit, run: FairyRun, { fairy, tokensLeft }: FairyStatus): Promise<void> {
    const { memory, reportProgress } = this.needs
    if (tokensLeft <= 0) return this.end('failed', BUDGET_USED)
    if (run.steps >= LIMITS.fairySteps || run.tokens >= LIMITS.fairyTokens) {
      const limit =
        run.steps >= LIMITS.fairySteps ? `${LIMITS.fairySteps} steps` : `${LIMITS.fairyTokens} tokens`
      return this.end(
        'failed',
        `I stopped at the limit of ${limit} for one request. Ask me to go on if there is more to do.`,
      )
    }
    // Counted first, so that a step that brings the server down is not tried for ever.
    run.steps++
    memory.save()

    const turns = memory.turns()
    const key = `text ${turns.at(-1)!.n}`
    const lineOf = (text: string): ProgressReport['lines'] => [
      { key, kind: 'text', text: clip(text.trim(), LIMITS.messageLength) },
    ]
    const messages = messagesFor(
      turns.map(({ message }) => message),
      run.requests,
      this.picture,
    )
    const step = (this.step = new AbortController())
    const timer = setTimeout(() => step.abort('late'), LIMITS.stepSeconds * 1000)
    let shown = { at: 0, done: Promise.resolve() }
    const { message, text, faults, tokens } = await this.needs
      .askModel(
        { instructions: instructionsFor(fairy), messages, tools: kit.tools },
        step.signal,
        (written) => {
          if (Date.now() - shown.at >= STREAMING)
            shown = { at: Date.now(), done: shown.done.then(() => this.heed({ lines: lineOf(written) })) }
        },
      )
      .finally(async () => {
        clearTimeout(timer)
        this.step = undefined
        await shown.done
      })

    run.tokens += tokens
    run.faults = faults
    memory.save(...(message ? [message] : []))
    this.heard = await reportProgress({ tokens, lines: lineOf(message ? text : '') })
    if (message) this.picture = undefined
    this.cuts = message || step.signal.aborted ? 0 : this.cuts + 1
    if (step.signal.reason === 'late')
      this.end('failed', `The model did not finish a step within ${LIMITS.stepSeconds} seconds.`)
    if (this.cuts === ATTEMPTS)
      this.end('failed', `The model's answer broke off ${ATTEMPTS} times in a row. Ask me again.`)
  }

  /** Runs the tool calls of a stored message. With none, it has the model check its work once, or else ends the run. */
  private async act(
    kit: Kit,
    run: FairyRun,
    n: number,
    message: AssistantModelMessage,
    { fairy }: FairyStatus,
  ): Promise<void> {
    const { memory } = this.needs
    if (callsIn(message).length > 0) {
      const { picture = this.picture, status } = await runCalls(this.needs, kit, run, n, message)
      this.picture = picture
      this.heard = status
      return
    }
    const look =
      run.hasChanged && !run.hasReviewed && fairy.abilities.includes('look')
        ? await this.lookAtWork(kit, fairy)
        : undefined
    const said =
      typeof message.content === 'string'
        ? message.content
        : message.content.map((part) => (part.type === 'text' ? part.text : '')).join('')
    if (!look?.picture || run.steps >= LIMITS.fairySteps)
      return this.end(
        'done',
        said.trim() || (run.hasChanged || run.hasReviewed ? 'Done.' : 'The model gave no answer.'),
      )
    run.hasReviewed = true
    run.hasChanged = false
    this.picture = look.picture
    const check =
      'Before you finish, check this picture of your work against the request. Mend any lint or fault, or else give your answer again.'
    memory.save({
      role: 'user',
      content: [asData(look.text), check, requestText(run.requests.at(-1)!)].join('\n'),
    })
  }

  private async lookAtWork(kit: Kit, { name }: KeptFairy): ReturnType<Kit['use']> {
    const { agents } = await kit.call('listAgents', {})
    return kit.use('look', { page: agents.find((agent) => agent.name === name)?.cursor?.page })
  }

  private end(outcome: 'done' | 'failed', text: string): void {
    const { memory } = this.needs
    memory.progress.run!.ending = { outcome, text: clip(text, LIMITS.messageLength) }
    this.cuts = 0
    this.picture = undefined
    memory.save()
  }
}
