import { ChangeSet, Text } from '@codemirror/state'
import { letterChanges, type TextChange } from './text-changes.ts'

/** Merging edits that were made to one text at the same time. CodeMirror's change sets do the arithmetic. */

export const docOf = (text: string): Text => Text.of(text.split('\n'))

export const changeSetOf = (changes: TextChange[], length: number): ChangeSet =>
  ChangeSet.of(changes, length, '\n')

export const changeSetBetween = (before: string, after: string): ChangeSet =>
  changeSetOf(letterChanges(before, after), before.length)

export function listOf(set: ChangeSet): TextChange[] {
  const changes: TextChange[] = []
  set.iterChanges(
    (from, to, _fromB, _toB, inserted) => changes.push({ from, to, insert: inserted.toString() }),
    true,
  )
  return changes
}

const isOneLetterSwap = ({ from, to, insert }: TextChange): boolean => to - from === 1 && insert.length === 1

/**
 * Gives each of two edits of one text as it applies after the other. Where both insert at one place, `mine` goes first:
 * a caret stays before what others type at it, so this keeps each typist's word in one piece.
 */
export function rebase(mine: ChangeSet, theirs: ChangeSet): { mine: ChangeSet; theirs: ChangeSet } {
  // Two ticks of one task box must leave one letter in it.
  const swapped = new Set(listOf(mine).flatMap((change) => (isOneLetterSwap(change) ? change.from : [])))
  const others =
    swapped.size === 0
      ? theirs
      : changeSetOf(
          listOf(theirs).filter((change) => !isOneLetterSwap(change) || !swapped.has(change.from)),
          theirs.length,
        )
  return { mine: mine.map(others, true), theirs: others.map(mine) }
}

/** A text with the edits of both of its later versions. */
export function mergeTexts(base: string, mine: string, theirs: string): string {
  if (mine === theirs) return mine
  return rebase(changeSetBetween(base, mine), changeSetBetween(base, theirs))
    .mine.apply(docOf(theirs))
    .toString()
}
