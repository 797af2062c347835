import { history, redo, undo, undoDepth } from '@codemirror/commands'
import { ChangeSet, Compartment, EditorState, Transaction } from '@codemirror/state'
import { uniqueId } from '@tldraw/utils'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { TextVersion } from '../../../protocol/operations/cards.ts'
import type { TextChange } from '../../../protocol/text-changes.ts'
import { changeSetBetween, changeSetOf, docOf, listOf, rebase } from '../../../protocol/text-merge.ts'

/** The state needed to resume editing a text in another tab. */
export interface TextDraft {
  /** The text as the board last gave it. */
  base: string
  version: TextVersion
  typist: string
  /** The number of the batch that is being sent, or else of the next. */
  edit: number
  /** A batch that the board may have applied. It is resent unchanged until it is answered. */
  sent?: TextChange[]
  unsent: TextChange[]
}

export type Exchange = (
  batch: Pick<Input<'editCard'>, 'base' | 'changes' | 'typist' | 'edit'>,
) => Promise<Output<'editCard'>>

const FROM_OTHERS = [Transaction.remote.of(true), Transaction.addToHistory.of(false)]
/** Steps of a person's own typing that they can undo. */
const UNDO_DEPTH = 10_000

export const newDraft = (base: string, version: TextVersion): TextDraft => ({
  base,
  version,
  typist: uniqueId(),
  edit: 0,
  unsent: [],
})

/** The text as its person last saw it. */
function textOfDraft({ base, sent = [], unsent }: TextDraft): string {
  const doc = changeSetOf(sent, base.length).apply(docOf(base))
  return changeSetOf(unsent, doc.length).apply(doc).toString()
}

/**
 * One person's copy of a card's text or title. Their edits show at once, and go to the board a batch at a time. Its
 * answer has the others' edits, which are mapped through what the person has typed meanwhile.
 */
export class SharedText {
  state: EditorState
  /** For what a view needs, while one is open. */
  readonly view = new Compartment()
  private stored: Omit<TextDraft, 'unsent'>
  private unsent: ChangeSet
  private readonly listeners = new Set<(transaction: Transaction) => void>()

  constructor(draft: TextDraft) {
    const { unsent, ...stored } = draft
    this.stored = stored
    this.unsent = changeSetOf(unsent, changeSetOf(draft.sent ?? [], draft.base.length).newLength)
    this.state = EditorState.create({
      doc: docOf(textOfDraft(draft)),
      extensions: [history({ minDepth: UNDO_DEPTH }), this.view.of([])],
    })
  }

  get version(): TextVersion {
    return this.stored.version
  }

  get isSaved(): boolean {
    return this.unsent.empty && !this.stored.sent?.length
  }

  get draft(): TextDraft {
    return { ...this.stored, unsent: listOf(this.unsent) }
  }

  get depth(): number {
    return undoDepth(this.state)
  }

  subscribe(listener: (transaction: Transaction) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  readonly dispatch = (transaction: Transaction): void => {
    this.state = transaction.state
    if (!transaction.annotation(Transaction.remote)) this.unsent = this.unsent.compose(transaction.changes)
    for (const listener of this.listeners) listener(transaction)
  }

  /** Undoes or redoes the person's own typing until the undo history has this depth. */
  goToDepth(depth: number): void {
    const step = this.depth > depth ? undo : redo
    const target = (): Parameters<typeof undo>[0] => ({ state: this.state, dispatch: this.dispatch })
    while ((step === undo ? this.depth > depth : this.depth < depth) && step(target()));
  }

  /** Adopts a newer version that arrived through sync. Call only when there are no unsaved edits. */
  catchUp(text: string, version: TextVersion): void {
    this.receive(changeSetBetween(this.stored.base, text), text, version)
  }

  /**
   * Sends unsent edits, and applies other people's, or with `overrules` reverts them. If it throws, nothing
   * is lost and it can be called again. Calls must not overlap.
   */
  async sync(exchange: Exchange, overrules = false): Promise<void> {
    if (!this.stored.sent) {
      this.stored.sent = listOf(this.unsent)
      this.unsent = ChangeSet.empty(this.state.doc.length)
    }
    const { base, version, typist, edit, sent } = this.stored
    const reply = await exchange({ base: version, changes: sent, typist, edit })
    const edited = changeSetOf(sent, base.length).apply(docOf(base))
    const others = changeSetOf(reply.changes, edited.length)
    this.stored = { ...this.stored, edit: edit + 1, sent: undefined }
    const now = others.apply(edited).toString()
    if (!overrules) return this.receive(others, now, reply.version)
    this.stored = { ...this.stored, base: now, version: reply.version }
    this.unsent = changeSetBetween(now, this.state.doc.toString())
  }

  private receive(others: ChangeSet, base: string, version: TextVersion): void {
    const { mine, theirs } = rebase(this.unsent, others)
    this.stored = { ...this.stored, base, version }
    this.unsent = mine
    this.dispatch(this.state.update({ changes: theirs, annotations: FROM_OTHERS, filter: false }))
  }
}
