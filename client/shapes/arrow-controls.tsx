import type { ReactNode } from 'react'
import { getArrowBindings, type TLArrowShape, track, useEditor } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { type AddedHead } from '../../protocol/vocabulary.ts'
import { headAt, headChanges } from '../../shapes/arrows/heads.ts'
import {
  attachToRow,
  ownNameOf,
  rowAt,
  rowsOf,
  TERMINALS,
  type ArrowEnd,
} from '../../shapes/arrows/row-ends.ts'
import { detailsOf } from '../../shapes/details.ts'
import { change, Choice, Line } from './controls.tsx'

const HEAD_NAMES: Record<AddedHead | 'triangle' | 'diamond', string> = {
  one: 'Exactly one',
  'zero-one': 'Zero or one',
  many: 'Many',
  'zero-many': 'Zero or many',
  'one-many': 'One or many',
  'hollow-triangle': 'Hollow triangle',
  'hollow-diamond': 'Hollow diamond',
  triangle: 'Filled triangle',
  diamond: 'Filled diamond',
  cross: 'Cross',
}
type Named = keyof typeof HEAD_NAMES

const EndControls = track(({ arrows, terminal }: { arrows: TLArrowShape[]; terminal: ArrowEnd }) => {
  const editor = useEditor()
  const arrow = arrows[0]!
  const [title, field] = terminal === 'start' ? (['Start', 'tail'] as const) : (['End', 'head'] as const)
  const head = headAt(arrow, terminal)
  const target = arrows.length === 1 ? getArrowBindings(editor, arrow)[terminal]?.toId : undefined
  const rows = target ? rowsOf(editor, editor.getShape(target)!) : []

  const row = target && rowAt(editor, editor.getShape(target)!, arrow, terminal)

  function setHead(chosen: Named | ''): void {
    const { props, details } = headChanges({ [field]: chosen || (terminal === 'end' ? 'arrow' : 'none') })
    for (const each of arrows) change(editor, each, { ...details, isSmooth: true }, props)
  }
  function setRow(name: string): void {
    const other = editor
      .getShapeHandles(arrow)!
      .find(({ id }) => id === (terminal === 'start' ? 'end' : 'start'))!
    attachToRow(editor, arrow, terminal, name, editor.getShapePageTransform(arrow).applyToPoint(other))
  }
  return (
    <>
      <Choice<Named | ''>
        label={title}
        value={head in HEAD_NAMES ? (head as Named) : ''}
        choices={[['', 'Plain'], ...(Object.entries(HEAD_NAMES) as [Named, string][])]}
        onChange={setHead}
      />
      {arrows.length === 1 && (
        <Line
          label={`${title} text`}
          value={detailsOf(arrow)[`${field}Text`]}
          maxLength={LIMITS.endText}
          onChange={(text) => change(editor, arrow, { [`${field}Text`]: text })}
        />
      )}
      {rows.length > 0 && (
        <Choice
          label={`${title} row`}
          value={row ? ownNameOf(row) : ''}
          choices={[['', 'Any'], ...[...new Set(rows.map(ownNameOf))].map((name) => [name, name] as const)]}
          onChange={setRow}
        />
      )}
    </>
  )
})

export function ArrowControls({ arrows }: { arrows: TLArrowShape[] }): ReactNode {
  const editor = useEditor()
  const changeAll = (details: Parameters<typeof change>[2]): void => {
    editor.markHistoryStoppingPoint('arrow')
    for (const arrow of arrows) change(editor, arrow, details)
  }
  return (
    <>
      {TERMINALS.map((terminal) => (
        <EndControls key={terminal} arrows={arrows} terminal={terminal} />
      ))}
      <label className="check">
        <input
          type="checkbox"
          checked={!!detailsOf(arrows[0]!).isSmooth}
          onChange={({ target }) => changeAll({ isSmooth: target.checked })}
        />
        Round and hop
      </label>
      {arrows.some((arrow) => detailsOf(arrow).bends) && (
        <button type="button" className="button" onClick={() => changeAll({ bends: null })}>
          Reset bends
        </button>
      )}
    </>
  )
}
