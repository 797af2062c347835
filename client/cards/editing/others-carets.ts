import { type Extension, type Range, Transaction } from '@codemirror/state'
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view'
import { type Editor, react } from 'tldraw'
import { type Caret, ownCaret } from './caret.ts'

class CaretWidget extends WidgetType {
  constructor(
    readonly name: string,
    readonly color: string,
  ) {
    super()
  }

  override eq(other: CaretWidget): boolean {
    return other.name === this.name && other.color === this.color
  }

  toDOM(): HTMLElement {
    const caret = Object.assign(document.createElement('span'), {
      className: 'card-caret',
      ariaHidden: 'true',
    })
    caret.dataset.name = this.name
    caret.style.color = this.color
    return caret
  }
}

/** Shows where others are typing in a text, and tells them where this person is. */
export function sharedCarets(editor: Editor, key: string): Extension {
  const others = (): (Caret & { name: string; color: string })[] =>
    editor.getCollaborators().flatMap(({ meta, userName: name, color }) => {
      // Presence comes from other clients, so validate it.
      const caret = meta.caret as Caret | null | undefined
      return caret?.key === key && Number.isInteger(caret.anchor) && Number.isInteger(caret.head)
        ? { ...caret, name, color }
        : []
    })

  function decorationsIn({ state }: EditorView): DecorationSet {
    const within = (offset: number): number => Math.max(0, Math.min(offset, state.doc.length))
    const ranges = others().flatMap(({ anchor, head, name, color }): Range<Decoration>[] => {
      const [from, to] = [within(Math.min(anchor, head)), within(Math.max(anchor, head))]
      const caret = Decoration.widget({ widget: new CaretWidget(name, color), side: 1 }).range(within(head))
      return from < to ? [caret, Decoration.mark({ class: 'card-selected' }).range(from, to)] : [caret]
    })
    return Decoration.set(ranges, true)
  }

  return ViewPlugin.define(
    (view) => {
      let last = ''
      let hasMoved = false
      const stop = react('carets', () => {
        const now = JSON.stringify(others())
        if (now === last) return
        last = now
        hasMoved = true
        queueMicrotask(() => view.dom.isConnected && view.dispatch({}))
      })
      const plugin = {
        decorations: Decoration.none,
        update({ changes, transactions, state }: ViewUpdate): void {
          const isRemote = transactions.some((each) => each.annotation(Transaction.remote))
          plugin.decorations = hasMoved || isRemote ? decorationsIn(view) : plugin.decorations.map(changes)
          hasMoved = false
          const { anchor, head } = state.selection.main
          const own = ownCaret.get()
          if (view.hasFocus && (own?.key !== key || own.anchor !== anchor || own.head !== head))
            ownCaret.set({ key, anchor, head })
        },
        destroy(): void {
          stop()
          if (ownCaret.get()?.key === key) ownCaret.set(null)
        },
      }
      return plugin
    },
    { decorations: ({ decorations }) => decorations },
  )
}
