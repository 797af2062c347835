import { defaultKeymap, historyKeymap } from '@codemirror/commands'
import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { useEditor } from 'tldraw'
import { type CardPart, type CardShape, textKeyOf, TITLE_LENGTH } from '../../../cards/record.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import { useBoard } from '../../board/board-context.ts'
import { sharedCarets } from './others-carets.ts'
import { sessionOf } from './text-session.ts'

interface Props {
  shape: CardShape
  part: CardPart
  /** The text that the card shows when the field opens. */
  text: string
  label: string
  className: string
  extensions: Extension
  /** After anyone's edit. */
  onChange?(view: EditorView): void
  onOpen?(view: EditorView): (() => void) | void
}

/** A card's text or title, in which several people can type at once. */
export function TextField(props: Props): ReactNode {
  const { shape, part, text, label, className, extensions, onChange, onOpen } = props
  const editor = useEditor()
  const { outbox } = useBoard()
  const parent = useRef<HTMLDivElement>(null)

  const changed = useEffectEvent((view: EditorView) => onChange?.(view))

  const open = useEffectEvent(() => {
    const session = sessionOf(editor, outbox, shape, part, text)
    const { shared } = session
    const most = part === 'title' ? TITLE_LENGTH : LIMITS.cardLength
    const configure = (config: Extension): void =>
      shared.dispatch(shared.state.update({ effects: shared.view.reconfigure(config) }))
    const release = session.open()
    configure([
      extensions,
      // Escape ends the edit, as it does for any shape.
      keymap.of([
        ...historyKeymap,
        ...defaultKeymap.filter(({ key }) => key !== 'Escape' && key !== 'Mod-Enter'),
      ]),
      EditorView.updateListener.of(({ view, docChanged }) => docChanged && changed(view)),
      sharedCarets(editor, textKeyOf(shape.id, part)),
      EditorView.contentAttributes.of({
        'aria-label': label,
        'aria-multiline': String(part === 'text'),
        tabindex: '0',
      }),
      EditorState.changeFilter.of(
        ({ newDoc, startState }) => newDoc.length <= Math.max(most, startState.doc.length),
      ),
    ])
    const view = new EditorView({
      parent: parent.current!,
      state: shared.state,
      dispatchTransactions: (transactions) => transactions.forEach(shared.dispatch),
    })
    const stops = [shared.subscribe((transaction) => view.update([transaction])), onOpen?.(view)]
    return () => {
      for (const stop of stops) stop?.()
      view.destroy()
      configure([])
      release()
    }
  })
  useLayoutEffect(() => open(), [])

  return <div ref={parent} className={`card-field ${className}`} />
}
