import { isolateHistory } from '@codemirror/commands'
import { Transaction } from '@codemirror/state'
import { atom, type AtomMap, debounce, type Editor, isEqual, react, type TLShapeId } from 'tldraw'
import { type CardPart, type CardShape, isCard, partOf, textKeyOf } from '../../../cards/record.ts'
import { createClient } from '../../../protocol/client.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { TextVersion } from '../../../protocol/operations/cards.ts'
import { isProblem, Problem, type ProblemCode } from '../../../protocol/problem.ts'
import { changeSetBetween } from '../../../protocol/text-merge.ts'
import { queries, reasonOf } from '../../api.ts'
import { sleep } from '../../sleep.ts'
import type { SaveTracker } from '../../sync/save-tracker.ts'
import type { StoredText } from '../../sync/unsent-store.ts'
import { summarise } from '../set-props.ts'
import { upload } from '../uploads.ts'
import { type Exchange, newDraft, SharedText, type TextDraft } from './shared-text.ts'

/** Milliseconds. Others fetch each version of a long text whole, so one is sent less often. */
const DELAY = { longText: 600, summary: 200, record: 100, retry: 1000, answer: 30_000 }
/** Errors that a retry cannot fix. */
const FINAL: ProblemCode[] = ['bad_input', 'forbidden', 'invalid_change', 'locked', 'not_found', 'too_large']

/**
 * Ties typing in a card to tldraw's history, which sees only records. The text's undo depth is stored in the
 * page state, so when an undo sets that number back, the typing is undone to match.
 */
function noteTypingDepth(editor: Editor, key: string, depth: number): void {
  const { id, meta } = editor.getCurrentPageState()
  if (meta[key] !== depth) editor.store.update(id, (state) => ({ ...state, meta: { ...meta, [key]: depth } }))
}

/** What a session uses of the tab's `Outbox`, which holds the sessions. */
interface TextOutbox {
  board: string
  texts: AtomMap<string, TextSession>
  saves: SaveTracker
  save(): void
  holdsBack(card: TLShapeId): boolean
  keepRefused(refusal: string, kept: { texts: StoredText[] }): void
}

/**
 * Syncs a card's text or title with the board, from this person's first edit until they leave. Typing is sent
 * by `editCard` and not in the record, where the later of two edits would replace the earlier.
 */
export class TextSession {
  readonly shared: SharedText
  /** The text to show in place of the record's. Undefined while the record is up to date. */
  readonly shown = atom<string | undefined>('typed text', undefined)
  private views = 0
  private isSyncing = false
  /** The record has a version that this session has not fetched yet. */
  private isBehind = false
  /** The person deleted the card, and may undo that. */
  private isDeleted = false
  /** An undo restored the card with an older text, which this session's text must replace on the board. */
  private isRestored = false
  private isClosed = false

  private readonly stops: (() => void)[]
  private readonly summariseSoon = debounce(
    () => summarise(this.editor, this.card, this.text).catch(() => {}),
    DELAY.summary,
  )

  constructor(
    private readonly editor: Editor,
    private readonly outbox: TextOutbox,
    readonly card: TLShapeId,
    readonly part: CardPart,
    draft: TextDraft,
    private readonly key = textKeyOf(card, part),
  ) {
    this.shared = new SharedText(draft)
    outbox.texts.set(key, this)
    let seen = this.recorded
    this.stops = [
      this.shared.subscribe((transaction) => this.onTransaction(transaction)),
      editor.sideEffects.registerAfterDeleteHandler('shape', ({ id }, source) => {
        // Sync applies the person's own deletion again when the board confirms it, and that one counts as remote.
        if (id === card && source === 'user') this.isDeleted = true
      }),
      editor.sideEffects.registerAfterCreateHandler('shape', ({ id }, source) => {
        if (id !== card || source !== 'user') return
        this.isDeleted = false
        this.isRestored = this.shown.get() !== undefined
        queueMicrotask(() => this.settle())
      }),
      react('card text', () => {
        const { recorded } = this
        if (isEqual(recorded, seen)) return
        seen = recorded
        this.isDeleted &&= !recorded
        this.isBehind = recorded !== undefined && !isEqual(recorded, this.shared.version)
        queueMicrotask(() => this.settle())
      }),
    ]
    if (!this.shared.isSaved) this.onEdit()
  }

  get text(): string {
    return this.shared.state.doc.toString()
  }

  get unsaved(): TextDraft | undefined {
    return this.shared.isSaved || this.isDeleted ? undefined : this.shared.draft
  }

  private get recorded(): TextVersion | undefined {
    const shape = this.editor.getShape(this.card)
    return isCard(shape) ? partOf(shape, this.part) : undefined
  }

  /** Before an edit, adopts the record's version if it is newer. `text` is that version's whole text. */
  catchUp(text: string): void {
    const { recorded } = this
    if (this.shown.get() === undefined && recorded && !isEqual(recorded, this.shared.version))
      this.shared.catchUp(text, recorded)
  }

  /** Call when an editor opens on this text, so that others' edits are fetched live. Returns the function to close it. */
  open(): () => void {
    this.views++
    this.shown.set(this.text)
    this.shared.dispatch(this.shared.state.update({ annotations: isolateHistory.of('full') }))
    return () => {
      this.views--
      this.settle()
    }
  }

  /** Replaces the whole text, as one undo step. */
  replace(text: string): void {
    const changes = changeSetBetween(this.text, text)
    this.shared.dispatch(this.shared.state.update({ changes, annotations: isolateHistory.of('full') }))
  }

  /** For the canvas's undo and redo. */
  goToDepth(depth: number): void {
    const { recorded } = this
    if (recorded && !recorded.whole) this.catchUp(recorded.text)
    this.shared.goToDepth(depth)
  }

  close(): void {
    this.isClosed = true
    this.summariseSoon.cancel()
    for (const stop of this.stops) stop()
    this.outbox.texts.delete(this.key)
  }

  private onTransaction(transaction: Transaction): void {
    if (!transaction.docChanged) return
    if (transaction.annotation(Transaction.remote))
      return void (this.shown.get() !== undefined && this.shown.set(this.text))
    noteTypingDepth(this.editor, this.key, this.shared.depth)
    this.onEdit()
  }

  private onEdit(): void {
    this.shown.set(this.text)
    this.outbox.save()
    this.settle()
  }

  private get hasWork(): boolean {
    if (this.isClosed || this.isDeleted) return false
    return !this.shared.isSaved || this.isRestored || (this.isBehind && this.shown.get() !== undefined)
  }

  /** Syncs if there is anything to send or fetch. Otherwise clears `shown` once the record has caught up. */
  private settle(): void {
    if (this.isSyncing) return
    if (this.hasWork) this.outbox.saves.waitFor(this.syncAll())
    else if (
      this.views === 0 &&
      !this.isDeleted &&
      this.shared.isSaved &&
      isEqual(this.recorded, this.shared.version)
    )
      this.shown.set(undefined)
  }

  private async syncAll(): Promise<void> {
    this.isSyncing = true
    while (this.hasWork) {
      // Always yield, so that the keystroke or undo that caused this finishes first.
      await sleep(this.text.length > LIMITS.cardHead && !this.shared.isSaved ? DELAY.longText : 0)
      if (this.outbox.holdsBack(this.card)) await sleep(DELAY.record)
      else if (this.hasWork) await this.syncOnce()
    }
    this.isSyncing = false
    this.settle()
  }

  private async syncOnce(): Promise<void> {
    const { outbox, shared, card: id, part } = this
    const { isRestored } = this
    const isEdit = !shared.isSaved
    const call = createClient('', {}, AbortSignal.timeout(DELAY.answer))
    this.isBehind = false
    try {
      await shared.sync(async (batch) => {
        // Save first, so that after a reload we know that the board may have this batch.
        outbox.save()
        const send = (): ReturnType<Exchange> => call('editCard', { ...batch, board: outbox.board, id, part })
        try {
          return await send()
        } catch (error) {
          if (!isProblem(error, 'bad_input') || error.field !== 'base') throw error
          // This tab was away for so long that the board has collected the text which it typed in.
          await upload(outbox.board, new Blob([shared.draft.base]))
          return send()
        }
      }, isRestored)
      if (isRestored) this.isRestored = false
      this.isBehind &&= !isEqual(this.recorded, shared.version)
      if (shared.version.whole) queries.setQueryData(['text', shared.version.whole], shared.draft.base)
      if (isEdit && part === 'text') void this.summariseSoon()
    } catch (error) {
      // Retry: the board may have seen this person's deletion of the card, but not yet their undo.
      const isAway = isProblem(error, 'not_found') && (this.isDeleted || this.recorded)
      if (error instanceof Problem && FINAL.includes(error.code) && !isAway) this.giveUp(reasonOf(error))
      else {
        this.isBehind = true
        await sleep(DELAY.retry)
      }
    }
    outbox.save()
  }

  private giveUp(reason: string): void {
    const { sent = [], unsent = [] } = this.unsaved ?? {}
    if ([...sent, ...unsent].some(({ insert }) => insert.trim()))
      this.outbox.keepRefused(this.recorded ? reason : 'Someone removed the card that you were typing in.', {
        texts: [this.stored()!],
      })
    if (this.editor.getEditingShapeId() === this.card) this.editor.complete()
    this.close()
  }

  /** The draft for the outbox to store, or undefined if the board has all of it. */
  stored(): StoredText | undefined {
    const draft = this.unsaved
    return draft && { card: this.card, part: this.part, draft, text: this.text }
  }
}

/** `text` is what the card shows now. */
export function sessionOf(
  editor: Editor,
  outbox: TextOutbox,
  shape: CardShape,
  part: CardPart,
  text: string,
): TextSession {
  const known = outbox.texts.get(textKeyOf(shape.id, part))
  known?.catchUp(text)
  return known ?? new TextSession(editor, outbox, shape.id, part, newDraft(text, partOf(shape, part)))
}

/** Resumes a draft left by an earlier tab. If the text has a session already, both run, and the board merges them. */
export function resumeSession(
  editor: Editor,
  outbox: TextOutbox,
  { card, part, draft }: StoredText,
): TextSession {
  const key = textKeyOf(card, part)
  const freeKey = outbox.texts.has(key) ? `${key} ${draft.typist}` : key
  return new TextSession(editor, outbox, card, part, draft, freeKey)
}
