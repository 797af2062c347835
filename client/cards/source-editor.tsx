import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { useEditor } from 'tldraw'
import { TITLE_LENGTH } from '../../cards/record.ts'
import type { ViewProps } from '../../cards/view/host.ts'
import { factsOf } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'

const LEAST_HEIGHT = 280

/** A card's title and text, to type in. Others see each change as it is made. */
export function SourceEditor({ shape, kind, content, host }: ViewProps): ReactNode {
  const editor = useEditor()
  const { label, takes } = factsOf(shape.type)
  // The record follows the keys by a render or two, in which the caret must not jump.
  const [draft, setDraft] = useState({ text: content.text, title: content.title })
  const typed = useRef(new Set<string>())
  // A later effect could come after the next key, and take it back.
  useLayoutEffect(() => {
    if (!typed.current.has(content.text)) setDraft((now) => ({ ...now, text: content.text }))
  }, [content.text])

  const [fault, setFault] = useState('')
  useEffect(() => {
    let isWanted = true
    const check = (): Promise<unknown> =>
      Promise.try(() => kind.read(content))
        .then(
          () => '',
          (error: Error) => error.message,
        )
        .then((message) => isWanted && setFault(message))
    const timer = setTimeout(check, 300)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [kind, content])

  function change(part: Partial<typeof draft>): void {
    setDraft({ ...draft, ...part })
    typed.current = new Set([...typed.current, part.text ?? draft.text].slice(-10))
    host.change(part)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) editor.complete()
    // tldraw would move on to the next shape.
    if (event.key === 'Tab') editor.markEventAsHandled(event)
  }
  const makeRoom = ({ scrollHeight, clientHeight }: HTMLTextAreaElement): void => {
    const needed = Math.max(LEAST_HEIGHT, scrollHeight)
    const isMeasured = ['comments', undefined].includes(factsOf(shape.type).needs)
    if (needed > clientHeight && isMeasured) host.fitTo(needed)
  }
  const area = useRef<HTMLTextAreaElement>(null)
  // It counts as an edit from the start, so that the card goes back to its content's height afterwards.
  const begin = useEffectEvent(() => {
    host.change({})
    makeRoom(area.current!)
  })
  useLayoutEffect(() => begin(), [])

  const { follows, lang = '' } = content.options
  return (
    <div className="card-control card-editor" onKeyDownCapture={onKeyDown}>
      <div className="card-header">
        <input
          className="card-title"
          aria-label="Title"
          placeholder={label}
          maxLength={TITLE_LENGTH}
          value={draft.title}
          onChange={({ target }) => change({ title: target.value })}
        />
        {takes?.includes('lang') && (
          <input
            className="card-kind"
            aria-label="Language"
            placeholder="Language"
            size={10}
            maxLength={40}
            defaultValue={String(lang)}
            onChange={({ target }) => host.change({ options: { ...content.options, lang: target.value } })}
          />
        )}
        <button type="button" className="button primary" onClick={() => editor.complete()}>
          Done
        </button>
      </div>
      <textarea
        ref={area}
        autoFocus
        aria-label={`${label} source`}
        spellCheck={false}
        maxLength={LIMITS.cardLength}
        value={draft.text}
        onChange={({ target }) => {
          change({ text: target.value })
          makeRoom(target)
        }}
      />
      {(fault || follows) && (
        <output data-fault={fault ? '' : undefined}>
          {fault || `It follows ${follows}, so the next save on disk replaces this.`}
        </output>
      )}
    </div>
  )
}
