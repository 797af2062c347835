import { type Extension, RangeSetBuilder, type Text } from '@codemirror/state'
import { Decoration, type DecorationSet, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { debounce } from 'tldraw'
import { LIMITS } from '../../../protocol/limits.ts'

const DEBOUNCE = 80

/** By the highlighter that cards use, so that a text has the same colours while it is edited. */
async function decorationsOf(doc: Text, hints: unknown[]): Promise<DecorationSet> {
  const { highlight, languageOf } = await import('../../../cards/code/highlight.ts')
  // The highlighter would widen a tab, and so move what follows it.
  const lines = [...doc.iterLines(1, Math.min(doc.lines, LIMITS.shownLines) + 1)].map((line) =>
    line.replaceAll('\t', ' '),
  )
  const builder = new RangeSetBuilder<Decoration>()
  for (const [i, spans] of highlight(lines, languageOf(...hints)).entries()) {
    let at = doc.line(i + 1).from
    for (const { text, tone, italic } of spans) {
      // Skip the italic span, which is the highlighter's note on a truncated line.
      if (tone && !italic)
        builder.add(
          at,
          at + text.length,
          Decoration.mark({ attributes: { style: `color: var(--card-${tone})` } }),
        )
      at += text.length
    }
  }
  return builder.finish()
}

/** Syntax highlighting. `hints` returns language names or file names to pick the language from. */
export const highlighting = (hints: () => unknown[]): Extension =>
  ViewPlugin.define(
    (view) => {
      const refresh = debounce(async () => {
        const { doc } = view.state
        // Offline, the highlighter may fail to load.
        const decorations = await decorationsOf(doc, hints()).catch(() => Decoration.none)
        if (doc !== view.state.doc || !view.dom.isConnected) return
        plugin.decorations = decorations
        view.dispatch({})
      }, DEBOUNCE)
      const plugin = {
        decorations: Decoration.none,
        update({ changes, docChanged, focusChanged }: ViewUpdate): void {
          plugin.decorations = plugin.decorations.map(changes)
          if (docChanged || focusChanged) void refresh()
        },
        destroy: refresh.cancel,
      }
      void refresh()
      return plugin
    },
    { decorations: ({ decorations }) => decorations },
  )
