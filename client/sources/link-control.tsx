import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { type TLShape, useEditor } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { linkFields, linkOf, parseLink } from '../../protocol/links.ts'
import { change } from '../shapes/controls.tsx'

/** A link is stored once it is typed in full, since half a URL would read as a path. */
export function LinkControl({ shape }: { shape: TLShape }): ReactNode {
  const editor = useEditor()
  const [draft, setDraft] = useState<string>()
  const isValid = !draft?.trim() || parseLink(draft.trim()) !== undefined
  function save(): void {
    if (draft === undefined || !isValid) return
    const { props, link } = linkFields(shape.type, draft.trim())
    editor.markHistoryStoppingPoint('link')
    change(editor, editor.getShape(shape.id) ?? shape, { link }, props)
    setDraft(undefined)
  }
  // A click on the canvas takes this field away before it loses the focus.
  const saveDraft = useEffectEvent(save)
  useEffect(() => () => saveDraft(), [])
  return (
    <label>
      <span>Link</span>
      <input
        value={draft ?? linkOf(shape) ?? ''}
        placeholder="URL or path"
        title="A URL, [[Board]], or a path such as src/pay.ts#charge"
        maxLength={LIMITS.linkLength}
        aria-invalid={!isValid}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={save}
        onKeyDown={({ key }) => key === 'Enter' && isValid && editor.getContainer().focus()}
      />
    </label>
  )
}
