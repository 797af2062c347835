import { debounce, type Editor, react } from 'tldraw'
import { type Attention, HOLD } from '../../protocol/attention.ts'
import { ownCaret } from '../cards/editing/caret.ts'

/** The states in which the selected shapes follow the pointer. */
const DRAGS = [
  'translating',
  'resizing',
  'rotating',
  'dragging_handle',
  'crop.cropping',
  'crop.translating_crop',
]
/** Few enough that the message is never sent in chunks. */
const MOST_IDS = 1000
const DEBOUNCE = 300

function heldIn(editor: Editor): string[] {
  const edited = editor.getEditingShapeId()
  if (edited) return [edited]
  return editor.isInAny(...DRAGS.map((state) => `select.${state}`)) ? editor.getSelectedShapeIds() : []
}

/**
 * Tells the board at once which shapes the person is editing or dragging, and after a pause their selection
 * and viewport.
 */
export function reportAttention(
  editor: Editor,
  send: (attention: Attention) => void,
): { now(): void; stop(): void } {
  let last = { held: '', at: 0 }
  const current = (): Attention => ({
    type: 'attention',
    page: editor.getCurrentPageId(),
    viewport: editor.getViewportPageBounds().toJson(),
    selected: editor.getSelectedShapeIds().slice(0, MOST_IDS),
    held: heldIn(editor).slice(0, MOST_IDS),
  })
  function now(): void {
    const attention = current()
    last = { held: attention.held.join(), at: Date.now() }
    send(attention)
  }
  const soon = debounce(now, DEBOUNCE)
  // Renew the hold on those shapes while the person keeps working, since it expires.
  const renew = (): void => void (last.held && Date.now() - last.at > HOLD / 6 && now())
  const stops = [
    react('attention', () => (current().held.join() === last.held ? void soon() : now())),
    editor.store.listen(renew, { source: 'user', scope: 'document' }),
    react('typing', () => ownCaret.get() && queueMicrotask(renew)),
    soon.cancel,
  ]
  return { now, stop: () => stops.forEach((stop) => stop()) }
}
