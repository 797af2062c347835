import { Box, type Editor, type TLShapeId, type TLUiToastsContextType } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import { chosenNameOf } from '../../protocol/shape-names.ts'
import type { Output } from '../../protocol/operations.ts'
import { call } from '../api.ts'
import { fitInView } from '../board/view.ts'
import type { SaveTracker } from '../sync/save-tracker.ts'
import { adopt } from './adopt.ts'
import type { Spot } from './spot.ts'

/** What it takes to have the server add something to the board that a person has open. */
export interface Importer {
  editor: Editor
  board: string
  saves: SaveTracker
  toasts: TLUiToastsContextType
}

/** Milliseconds to wait for new shapes to arrive by sync, which may be down even when requests succeed. */
const TIMEOUT = 15_000
const MOST_REMARKS = 4

/** Shows `progress` while the server draws on the current page, and then shows and selects what it drew. */
export async function addThroughServer(
  { editor, board, saves, toasts }: Importer,
  words: { progress: string; changed: string },
  send: (where: { board: string; page: string }) => Promise<Output<'draw'>>,
  spot?: Spot,
): Promise<void> {
  const page = editor.getCurrentPageId()
  const progress = toasts.addToast({ severity: 'info', title: words.progress, keepOpen: true })
  try {
    // The server must know the page, and what is on it to keep clear of.
    await saves.saved()
    const before = editor.store.query.ids('shape').get()
    const pages = new Set(idsOf(editor.getPages()))
    const { created, updated, removed, repairs, notes } = await send({ board, page })
    const ids = await onlyThose(board, created, await waitForShapes(editor, created, before))
    if (editor.isDisposed) return
    const isAfterOthers = spot?.isUsed
    // A revision is taken back in History, as a whole.
    if (ids.length === created.length && updated.length + removed.length === 0) {
      const own = new Set(ids.map((id) => editor.getAncestorPageId(id)))
      adopt(
        editor,
        ids,
        editor.getPages().filter(({ id }) => own.has(id) && !pages.has(id)),
        spot,
      )
    }
    show(editor, [...(isAfterOthers ? editor.getSelectedShapeIds() : []), ...ids], spot !== undefined)
    reportChanges(toasts, words.changed, [...repairs, ...notes])
  } finally {
    toasts.removeToast(progress)
  }
}

export function reportChanges(toasts: TLUiToastsContextType, title: string, remarks: string[]): void {
  const more = remarks.length - MOST_REMARKS
  const description = [...remarks.slice(0, MOST_REMARKS), ...(more > 0 ? [`and ${more} more`] : [])].join(
    '\n',
  )
  if (remarks.length > 0) toasts.addToast({ severity: 'warning', title, description, keepOpen: true })
}

/**
 * Waits for shapes that the server created to arrive. Only the server knows an unnamed shape's handle, so any
 * new unnamed shape counts.
 */
export async function waitForShapes(
  editor: Editor,
  created: string[],
  before: Set<TLShapeId>,
): Promise<TLShapeId[]> {
  const names = new Set<string | undefined>([...created, undefined])
  const arrived = (): TLShapeId[] =>
    [...editor.store.query.ids('shape').get()].filter((id) => !before.has(id) && names.has(chosenNameOf(id)))
  const { promise, resolve } = Promise.withResolvers<void>()
  const check = (): void => {
    if (arrived().length >= created.length) resolve()
  }
  const stop = editor.store.listen(check, { source: 'remote', scope: 'document' })
  const timer = setTimeout(resolve, TIMEOUT)
  check()
  await promise
  stop()
  clearTimeout(timer)
  return arrived()
}

/** Leaves out the shapes that someone else drew meanwhile. */
async function onlyThose(board: string, created: string[], arrived: TLShapeId[]): Promise<TLShapeId[]> {
  if (arrived.length <= created.length) return arrived
  const own = new Set<string>()
  for (let at = 0; at < created.length; at += LIMITS.linkedShapes) {
    const { shapes } = await call('findShapes', { board, ids: created.slice(at, at + LIMITS.linkedShapes) })
    for (const { record } of shapes) own.add(record)
  }
  return arrived.filter((id) => own.has(id))
}

/** With `staysIfSeen`, the view moves only if some of them are out of it. */
function show(editor: Editor, ids: TLShapeId[], staysIfSeen: boolean): void {
  const all = new Set<string>(ids)
  const roots = ids.filter((id) => !all.has(editor.getShape(id)!.parentId))
  const byPage = Map.groupBy(roots, (id) => editor.getAncestorPageId(id))
  // A file whose first page is empty has its shapes on pages of their own.
  const page = [editor.getCurrentPage(), ...editor.getPages()].find(({ id }) => byPage.has(id))
  if (!page) return
  const shown = byPage.get(page.id)!
  editor.setCurrentPage(page).setCurrentTool('select').setSelectedShapes(shown)
  const area = Box.Common(shown.map((id) => editor.getShapePageBounds(id)!))
  if (!staysIfSeen || !editor.getViewportPageBounds().contains(area))
    fitInView(editor, area, editor.options.animationMediumMs)
}
