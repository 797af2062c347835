import { AtomMap, type Editor, isEqual, type TLRecord, type TLShapeId, uniqueId } from 'tldraw'
import { isCard } from '../../cards/record.ts'
import type { TextSession } from '../cards/editing/text-session.ts'
import type { FallbackSocket } from './fallback-socket.ts'
import { keepSelectionOverReload } from './keep-selection.ts'
import { hasDifferentText } from './merge-record.ts'
import type { SaveTracker } from './save-tracker.ts'
import { type Diff, replayOf } from './replay.ts'
import { drawingOf } from './unsent-files.ts'
import {
  discardUnsent,
  leftUnsent,
  noteUnsentChange,
  putUnsent,
  type Unsent,
  withLock,
} from './unsent-store.ts'
import { DROPPED_CHANGE_REASONS } from './use-rejoin.ts'
import { beforeReload } from '../updates.ts'

/** The parts of a `connect` message that tell what the board now holds. */
interface Connected {
  type?: string
  hydrationType?: string
  diff?: Record<string, ['put', TLRecord] | ['remove']>
}

/** Milliseconds between two writes, so that a drag is not stored at each frame. */
const PACE = 150
const NOTHING: Diff = { added: {}, updated: {}, removed: {} }
const CONFLICT = 'Someone removed or rewrote a shape that you wrote in.'

/** What tldraw's sync client has applied and the board has not confirmed. It is private, and a browser test fails if it moves. */
const clientOfTab = (): { speculativeChanges: Diff } =>
  (window as unknown as { tlsync: { speculativeChanges: Diff } }).tlsync

/** The real edits in a diff, without the records written by merely opening a board, or edits that cancel out. */
function workIn({ added, updated, removed }: Diff): Diff | undefined {
  const isWork = ({ typeName }: TLRecord): boolean => ['shape', 'binding', 'asset', 'page'].includes(typeName)
  const kept = <Value>(
    all: Record<string, Value>,
    keep: (value: Value) => boolean,
  ): Record<TLRecord['id'], Value> =>
    Object.fromEntries(Object.entries(all).filter(([, value]) => keep(value)))
  const work = {
    added: kept(added, isWork),
    updated: kept(updated, ([before, after]) => isWork(after) && !isEqual(before, after)),
    removed: kept(removed, isWork),
  }
  return Object.values(work).some((part) => Object.keys(part).length > 0) ? work : undefined
}

/** Keeps a tab's edits in the browser until the board has them, and sends those that earlier tabs have left. */
export class Outbox {
  /** The texts of cards that this person has typed in. */
  readonly texts = new AtomMap<string, TextSession>('typed texts')
  private readonly key = `unsent ${uniqueId()}`
  private tab: { editor: Editor; client: ReturnType<typeof clientOfTab> } | undefined
  /** The last edits that were sent, for a refusal that comes after them. */
  private lastSent: Diff | undefined
  private isStored = false
  private timer: ReturnType<typeof setTimeout> | undefined
  private isDue = false

  constructor(
    readonly board: string,
    private readonly title: string,
    readonly saves: SaveTracker,
  ) {}

  private get diff(): Diff | undefined {
    return this.tab && !this.saves.hasRecordsSaved ? workIn(this.tab.client.speculativeChanges) : undefined
  }

  /** Starts storing this editor's edits. Returns a function to stop, after which unsent edits wait for the next visit. */
  attach(editor: Editor): () => void {
    this.tab = { editor, client: clientOfTab() }
    const life = new AbortController()
    const { promise: closed, resolve: close } = Promise.withResolvers<void>()
    void withLock(this.key, () => closed)
    const stopListening = editor.store.listen(
      () => {
        this.saves.noteEdit()
        this.save()
      },
      { source: 'user', scope: 'document' },
    )
    // Adding a listener makes the store flush the changes that were waiting for the next frame.
    const flush = (): Promise<void> => (editor.store.listen(() => {})(), this.write())
    addEventListener('pagehide', flush, { signal: life.signal })
    document.addEventListener('visibilitychange', flush, { signal: life.signal })
    beforeReload.add(flush)
    void this.sendWhatWasLeft(editor)
    return () => {
      void flush()
        .finally(close)
        .then(() => setTimeout(noteUnsentChange))
      this.tab = undefined
      life.abort()
      beforeReload.delete(flush)
      stopListening()
      for (const session of [...this.texts.values()]) session.close()
    }
  }

  /** Call before tldraw's client subscribes, since that discards the confirmed records on reconnecting. */
  watch(socket: FallbackSocket): void {
    socket.onSend(({ type, diff }) => void (type === 'push' && diff && (this.lastSent = this.diff)))
    socket.onStatusChange((event) => {
      // The server closed the socket because of a push, which must not be sent again.
      const reason = event.status === 'error' && DROPPED_CHANGE_REASONS[event.reason]
      if (!reason) return
      this.lastSent = this.diff
      this.noteRefusal(reason)
      this.saves.settle()
    })
    socket.onReceiveMessage((message: Connected) => {
      if (message.type === 'connect') this.mergeOnReconnect(message)
      if (this.isStored) this.save()
    })
  }

  /**
   * Whether typing in a card must wait for its record to sync first: the card is new, its record's text
   * changed, or it has just stopped following a file.
   */
  holdsBack(card: TLShapeId): boolean {
    const { added, updated } = this.diff ?? NOTHING
    const [before, after] = updated[card] ?? []
    return (
      card in added ||
      (isCard(before) && (Boolean(before.props.options.follows) || hasDifferentText(before, after!)))
    )
  }

  save(): void {
    this.isDue = true
    if (this.timer) return
    void this.write()
    this.timer = setTimeout(() => {
      this.timer = undefined
      if (this.isDue) this.save()
    }, PACE)
  }

  /** The board rejected the last push. Any shapes or text that it added are kept for the person to download. */
  noteRefusal(reason: string): void {
    const diff = this.lastSent
    this.lastSent = undefined
    if (
      diff &&
      (Object.keys(diff.added).length > 0 ||
        Object.values(diff.updated).some((change) => hasDifferentText(...change)))
    )
      this.keepRefused(reason, { diff })
  }

  keepRefused(refusal: string, { diff, drawing, texts = [] }: Partial<Unsent>): void {
    const { board, title } = this
    const kept = {
      board,
      title,
      refusal,
      texts,
      drawing: drawing ?? (diff && drawingOf(this.tab!.editor, diff)),
    }
    void putUnsent(`refused ${uniqueId()}`, kept).then(noteUnsentChange)
  }

  private keepLost(updated: Diff['updated']): void {
    if (Object.keys(updated).length > 0) this.keepRefused(CONFLICT, { diff: { ...NOTHING, updated } })
  }

  private async write(): Promise<void> {
    if (!this.tab) return
    const { board, title, diff } = this
    const texts = [...this.texts.values()].flatMap((session) => session.stored() ?? [])
    const unsent =
      diff || texts.length > 0
        ? { board, title, diff, drawing: diff && drawingOf(this.tab.editor, diff), texts }
        : undefined
    this.isDue = false
    if (!unsent && !this.isStored) return
    this.isStored = unsent !== undefined
    await putUnsent(this.key, unsent)
  }

  /** Merges offline edits with others' changes. tldraw resends them by itself, but would overwrite whole fields. */
  private mergeOnReconnect({ hydrationType, diff: news = {} }: Connected): void {
    const { diff } = this
    if (!diff) return
    if (hydrationType === 'wipe_all') keepSelectionOverReload(this.tab!.editor)
    const current = (id: TLRecord['id']): TLRecord | undefined =>
      id in news || hydrationType === 'wipe_all' ? news[id]?.[1] : (diff.updated[id]?.[0] ?? diff.removed[id])
    const { puts, lost } = replayOf({ ...diff, added: {} }, current)
    this.keepLost(lost)
    queueMicrotask(() =>
      this.apply(puts.filter((record) => !isEqual(record, this.tab?.editor.store.get(record.id)))),
    )
  }

  private apply(puts: TLRecord[], removals: TLRecord['id'][] = []): void {
    const editor = this.tab?.editor
    editor?.run(
      () => {
        editor.store.put(puts)
        editor.store.remove(removals)
      },
      { history: 'ignore' },
    )
  }

  private async sendWhatWasLeft(editor: Editor): Promise<void> {
    // Two tabs that open at once must not both send it.
    await withLock(`sending ${this.board}`, async () => {
      for (const [key, unsent] of await leftUnsent()) {
        if (key === this.key || unsent.board !== this.board || unsent.refusal) continue
        const typing = unsent.texts.length > 0 ? await import('../cards/editing/text-session.ts') : undefined
        if (this.tab?.editor !== editor) return
        if (editor.getIsReadonly()) this.keepRefused('You can no longer edit this board.', unsent)
        else {
          if (unsent.diff) this.replay(editor, unsent.diff)
          for (const text of unsent.texts) typing!.resumeSession(editor, this, text)
          editor.store.listen(() => {})()
          await this.write()
        }
        await discardUnsent([[key, unsent]])
      }
    })
  }

  private replay({ store }: Editor, diff: Diff): void {
    const { puts, removals, lost } = replayOf(diff, (id) => store.get(id))
    this.keepLost(lost)
    this.apply(puts, removals)
  }
}
