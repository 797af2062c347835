import { clip } from '../../../../protocol/wording.ts'
import { serialId } from '../../core/serial-ids.ts'
import type { Addition } from '../library/indexer.ts'
import type { CommentsDeps } from './deps.ts'
import { hiddenFromOf } from './visibility.ts'

/** Comments in one report. */
const BATCH = 200
const LABEL_LENGTH = 60

/** The comments that search has yet to hear of: new or edited ones, and those whose thread other guests are now shown. */
export function commentsForSearch(deps: CommentsDeps, isReset: boolean, reportAgain: () => void): Addition {
  const { threads } = deps
  if (isReset) threads.forgetIndexed()
  const all = threads.indexStates()
  const due = all
    .map(({ n, indexedAs, ...thread }) => ({ n, indexedAs, hiddenFrom: hiddenFromOf(deps, thread) }))
    .filter(({ indexedAs, hiddenFrom }) => indexedAs !== hiddenFrom)
  const sent = due
    .slice(0, BATCH)
    .map(({ n, hiddenFrom }) => ({ n, hiddenFrom, text: threads.comment(n)!.text }))

  return {
    news: {
      comments: {
        all: all.map(({ n }) => serialId('c', n)),
        changed: sent.map(({ n, hiddenFrom, text }) => ({
          record: serialId('c', n),
          label: clip(text.split('\n', 1)[0]!, LABEL_LENGTH),
          text,
          hiddenFrom,
        })),
      },
    },
    onReported() {
      for (const { n, text, hiddenFrom } of sent) threads.noteIndexed(n, text, hiddenFrom)
      if (due.length > sent.length) reportAgain()
    },
  }
}
