import { useEffect } from 'react'
import { atom, type Editor, getArrowBindings, type TLShapeId, useEditor, useValue } from 'tldraw'
import { blockIn } from '../../protocol/flows.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { quote } from '../../protocol/wording.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

/** The run that this tab last saw under way. It stays in view after its end, until it is closed. */
export const watchedRun = atom<string | undefined>('watched run', undefined)

/** Why the last press of Run or Step was refused. */
export const refusal = atom<Error | undefined>('flow refusal', undefined)

export const isOpen = ({ status }: FlowRun): boolean => status === 'running' || status === 'paused'

/** Why a run ended, without the id of the block at which it did, which is marked on the canvas. */
export function whyItEnded({ reason, blocks }: FlowRun): string | undefined {
  const failed = blocks.find(({ status }) => status === 'failed')
  return failed
    ? reason?.replace(`${quote(failed.id)}: `, '').replace(/^./, (first) => first.toUpperCase())
    : reason
}

function isBlock(editor: Editor, id: TLShapeId): boolean {
  const shape = editor.getShape(id)
  return (
    !!shape &&
    ['geo', 'text', 'note'].includes(shape.type) &&
    !!blockIn(editor.getShapeUtil(shape).getText(shape) ?? '')
  )
}

function endsOf(editor: Editor, id: TLShapeId): TLShapeId[] {
  const shape = editor.getShape(id)
  const { start, end } = shape?.type === 'arrow' ? getArrowBindings(editor, shape) : {}
  return start && end ? [start.toId, end.toId] : []
}

/** The first block of the flow that the selection is in, or that a selected frame holds. */
function selectedBlock(editor: Editor): TLShapeId | undefined {
  const [first] = editor.getSelectedShapeIds()
  if (!first) return undefined
  const found = new Set([
    first,
    ...endsOf(editor, first),
    ...editor.getSortedChildIdsForParent(first).slice(0, LIMITS.flowBlocks),
  ])
  for (const id of found) {
    if (isBlock(editor, id)) return id
    if (found.size > 3 * LIMITS.flowBlocks) break
    for (const { fromId } of editor.getBindingsToShape(id, 'arrow'))
      for (const end of endsOf(editor, fromId)) found.add(end)
  }
  return undefined
}

/** The selected or running flow, as one of its blocks and its latest run, and all the runs to mark on the canvas. */
export function useFlow(): { shape?: string; run?: FlowRun; shown: FlowRun[] } {
  const editor = useEditor()
  const runs = useBoardQuery('flows', 'listFlows').data?.runs ?? []
  const selected = useValue('selected block', () => selectedBlock(editor), [editor])
  const watched = useValue(watchedRun)
  const open = runs.filter(isOpen)
  const newest = open[0]?.id
  useEffect(() => void (newest && watchedRun.set(newest)), [newest])
  const run = selected
    ? runs.find(({ blocks }) => blocks.some(({ record }) => record === selected))
    : (open[0] ?? runs.find(({ id }) => id === watched))
  const shape = selected ?? run?.blocks.find(({ record }) => editor.getShape(record as TLShapeId))?.record
  return { shape, run, shown: run && !isOpen(run) ? [...open, run] : open }
}
