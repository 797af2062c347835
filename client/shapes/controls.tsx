import { useRef, useState, type ReactNode } from 'react'
import { type Editor, type TLShape, type TLShapePartial, useEditor } from 'tldraw'
import { type DetailChanges, metaWith } from '../../shapes/details.ts'

/** The controls that we add to the style panel. Each use of one is a step of undo. */

export function change<Shape extends TLShape>(
  editor: Editor,
  shape: Shape,
  details: DetailChanges,
  props: Partial<Shape['props']> = {},
): void {
  editor.updateShape({
    id: shape.id,
    type: shape.type,
    meta: metaWith(shape, details),
    props,
  } as TLShapePartial)
}

interface ChoiceProps<Value> {
  label: string
  value: Value
  choices: (readonly [value: Value, name: string])[]
  onChange(value: Value): void
}

export function Choice<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const editor = useEditor()
  const isByPointer = useRef(false)
  return (
    <label>
      <span>{label}</span>
      <select
        onPointerDown={() => (isByPointer.current = true)}
        onKeyDown={() => (isByPointer.current = false)}
        value={value}
        onChange={({ target }) => {
          editor.markHistoryStoppingPoint(label)
          onChange(target.value as Value)
          // So that the next key, such as undo, reaches the canvas.
          if (isByPointer.current) editor.getContainer().focus()
        }}
      >
        {choices.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}

interface LineProps {
  label: string
  value: string | undefined
  maxLength: number
  /** Returns false to refuse a text. The field then keeps it, marked as wrong, until it loses the focus. */
  onChange(text: string): boolean | void
}

export function Line({ label, value = '', maxLength, onChange }: LineProps): ReactNode {
  const editor = useEditor()
  const [refused, setRefused] = useState<string>()
  return (
    <label>
      <span>{label}</span>
      <input
        value={refused ?? value}
        maxLength={maxLength}
        aria-invalid={refused !== undefined}
        onFocus={() => editor.markHistoryStoppingPoint(label)}
        onBlur={() => setRefused(undefined)}
        onChange={({ target }) => setRefused(onChange(target.value) === false ? target.value : undefined)}
        onKeyDown={({ key }) => key === 'Enter' && editor.focus()}
      />
    </label>
  )
}
