import { EditorState } from '@codemirror/state'
import { EditorView, keymap, placeholder } from '@codemirror/view'
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react'
import { useEditor } from 'tldraw'
import type { CardShape } from '../../../cards/record.ts'
import type { ViewProps } from '../../../cards/view/host.ts'
import { type CardType, factsOf } from '../../../protocol/cards.ts'
import { takeEarlyKeys } from './early-keys.ts'
import { EditorSheet, needsSheet } from './editor-sheet.tsx'
import { followingCaret } from './following-caret.ts'
import { highlighting } from './highlighting.ts'
import { TextField } from './text-field.tsx'
import './editing.css'

const LEAST_HEIGHT = 280
/** For the kinds whose name is not that of their language. */
const LANGUAGES: Partial<Record<CardType, string>> = {
  app: 'tsx',
  chart: 'json',
  panel: 'json',
  status: 'markdown',
}

function focusSource({ dom }: EditorView): boolean {
  EditorView.findFromDOM(dom.closest('.card-editor')!.querySelector<HTMLElement>('.card-source')!)?.focus()
  return true
}

/** A card's title and text, to type in. Others see each change as it is made. */
export function SourceEditor({ shape, kind, content, host }: ViewProps): ReactNode {
  const editor = useEditor()
  const { label, takes, needs } = factsOf(shape.type)

  const [isSheet] = useState(needsSheet)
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

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) editor.complete()
    // tldraw would move on to the next shape.
    if (event.key === 'Tab') editor.markEventAsHandled(event)
  }

  function makeRoom({ scrollDOM: { scrollHeight, clientHeight } }: EditorView): void {
    const needed = Math.max(LEAST_HEIGHT, scrollHeight)
    if (!isSheet && needed > clientHeight && ['comments', undefined].includes(needs)) host.fitTo(needed)
  }

  function onOpen(view: EditorView): () => void {
    editor.markHistoryStoppingPoint('edit card')
    // An empty change marks the card as edited, so that it shrinks back to its content's height afterwards.
    host.change({})
    makeRoom(view)
    // A double-click puts the caret on the line under the pointer.
    const isPointed =
      !isSheet && editor.isPointInShape(shape, editor.inputs.getCurrentPagePoint(), { hitInside: true })
    const anchor = isPointed
      ? view.posAtCoords(editor.pageToScreen(editor.inputs.getCurrentPagePoint()), false)
      : undefined
    if (anchor !== undefined) view.dispatch({ selection: { anchor } })
    const early = takeEarlyKeys(shape.id)
    if (early) view.dispatch(view.state.replaceSelection(early))
    view.focus()
    // The click or dialog that began the edit moves the focus after this runs, so take it back.
    const refocus = (): void => void (editor.getEditingShapeId() === shape.id && view.focus())
    const timer = setTimeout(
      () => view.dom.closest('.card-editor')?.matches(':focus-within') || refocus(),
      50,
    )
    const container = editor.getContainer()
    container.addEventListener('focus', refocus)
    return () => {
      clearTimeout(timer)
      container.removeEventListener('focus', refocus)
    }
  }

  const hints = (): unknown[] => {
    const { options, title } = (editor.getShape<CardShape>(shape.id) ?? shape).props
    return shape.type === 'code' ? [options.lang, title] : [LANGUAGES[shape.type] ?? shape.type]
  }

  const fields = (
    <div className="card-control card-editor" onKeyDownCapture={onKeyDown}>
      <div className="card-header">
        <TextField
          {...{ shape, part: 'title', text: content.title, label: 'Title' }}
          className="card-title"
          extensions={[
            placeholder(label),
            keymap.of([{ key: 'Enter', run: focusSource }]),
            EditorView.clipboardInputFilter.of((text) => text.replace(/\s+/g, ' ')),
            EditorState.changeFilter.of(({ newDoc, startState }) => newDoc.lines <= startState.doc.lines),
          ]}
        />
        {takes?.includes('lang') && (
          <input
            className="card-kind"
            aria-label="Language"
            placeholder="Language"
            size={10}
            maxLength={40}
            defaultValue={String(content.options.lang ?? '')}
            onChange={({ target }) => host.change({ options: { ...content.options, lang: target.value } })}
          />
        )}
        <button type="button" className="button primary" onClick={() => editor.complete()}>
          Done
        </button>
      </div>
      <TextField
        {...{ shape, part: 'text', text: content.text, label: `${label} source`, onOpen }}
        className="card-source"
        extensions={[EditorView.lineWrapping, highlighting(hints), isSheet ? [] : followingCaret(editor)]}
        onChange={makeRoom}
      />
      {fault && <output>{fault}</output>}
    </div>
  )
  return isSheet ? <EditorSheet>{fields}</EditorSheet> : fields
}
