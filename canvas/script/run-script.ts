import { isEqual } from '@tldraw/utils'
import type { Editor, TLPage, TLRecord, TLShape } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import { Problem } from '../../protocol/problem.ts'
import { LayoutUpkeep } from '../../shapes/layouts/upkeep.ts'
import { type BoardCopy, CopiedBoard, type DoneOnCopy } from '../editor/board-copy.ts'
import { createHeadlessEditor, IDLE_PAGE } from '../editor/headless-editor.ts'

import { requirePage } from '../outline/find-page.ts'

import type { Changes } from '../schema.ts'
import { type FontLoader, withFonts } from '../text/fonts.ts'
import { hostOf } from './host.ts'
import type { Sandbox } from './sandbox.ts'
import { ShortIds } from './short-ids.ts'

export interface ScriptRun {
  changes: Changes
  /** As JSON. */
  result: string
  logs: string[]
}

const BOARD_TYPES = new Set(['shape', 'binding', 'page', 'asset', 'document'])

/**
 * Runs a script against a fresh editor that holds a copy of the board, or of a part of it.
 *
 * @example
 * const code = "editor.nudgeShapes(['api'], { x: 10, y: 0 })"
 * const { outcome } = await runScript({ code }, copy, { fonts, sandbox })
 */
export function runScript(
  { code, page }: Input<'exec'>,
  copy: BoardCopy,
  tools: { fonts: FontLoader; sandbox: Sandbox },
): Promise<DoneOnCopy<ScriptRun>> {
  return CopiedBoard.run(copy, (board) =>
    withFonts(tools.fonts, async () => {
      const pages = board.source.pages()
      const current = page === undefined ? pages[0]! : requirePage(pages, page)
      const editor = editorOn(copy.records, current)
      const logs: string[] = []
      try {
        const ids = new ShortIds(editor, board)
        const layouts = new LayoutUpkeep(editor)
        const host = hostOf(board, editor, ids, logs)
        const result = await tools.sandbox(code, (...args) => {
          let reply = ''
          // Locks are enforced later, on the diff. The editor would silently drop a change to a locked shape.
          editor.run(() => (reply = host(...args)), { history: 'ignore', ignoreShapeLock: true })
          return reply
        })
        editor.run(() => layouts.settle(), { history: 'ignore', ignoreShapeLock: true })
        const changes = changesOf(editor, copy.records)
        // A side effect may have reached a shape that is here only as an arrow's far end.
        for (const [id, { after }] of changes) if (after?.typeName !== 'page') board.needRecord(id)
        return { changes, result: ids.shortened(result), logs }
      } catch (error) {
        if (!(error instanceof Problem) || logs.length === 0) throw error
        throw new Problem(error.code, `${error.message}\nIts last logs:\n${logs.slice(-10).join('\n')}`)
      } finally {
        editor.dispose()
      }
    }),
  )
}

function editorOn(records: TLRecord[], page: TLPage): Editor {
  const editor = createHeadlessEditor({ forScripts: true })
  editor.store.put(records.filter(({ typeName }) => typeName === 'page'))
  const added = Object.fromEntries(records.map((record) => [record.id, record]))
  editor.store.applyDiff({ added, updated: {}, removed: {} }, { runCallbacks: false })
  editor.setCurrentPage(page.id)
  editor.store.remove([IDLE_PAGE])
  // Some shapes' geometry takes time in proportion to their size, in one call that cannot be interrupted.
  const bounded = (shape: TLShape): TLShape => {
    const { w = 0, h = 0 } = shape.props as { w?: number; h?: number }
    if (Math.max(w, h) > LIMITS.size) throw new Error(`a shape is ${LIMITS.size} wide or tall at most`)
    return shape
  }
  editor.sideEffects.registerBeforeCreateHandler('shape', bounded)
  editor.sideEffects.registerBeforeChangeHandler('shape', (_before, after) => bounded(after))
  return editor
}

function changesOf(editor: Editor, records: TLRecord[]): Changes {
  const changes: Changes = new Map(
    records.filter(({ typeName }) => BOARD_TYPES.has(typeName)).map((before) => [before.id, { before }]),
  )
  for (const after of editor.store.allRecords().filter(({ typeName }) => BOARD_TYPES.has(typeName))) {
    const before = changes.get(after.id)?.before
    if (before === after || isEqual(before, after)) changes.delete(after.id)
    else changes.set(after.id, { before, after })
  }
  return changes
}
