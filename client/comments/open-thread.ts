import { atom, type VecLike } from 'tldraw'
import type { BoardComment } from '../../protocol/operations/comments.ts'

/** Where a thread is, or is to be. */
export type ThreadPlace = Pick<
  BoardComment,
  'record' | 'page' | 'x' | 'y' | 'line' | 'path' | 'side' | 'code'
>

export interface OpenThread {
  /** The id of any of its comments. Missing while its first comment is being written. */
  id?: string
  /** Of a new thread. */
  place?: ThreadPlace
  /** Where on the screen it was opened, for when the canvas is hidden. */
  near?: VecLike
  /** Who was not told of the person's last comment. */
  notes?: string[]
}

/** What the popover shows. */
export const openThread = atom<OpenThread | undefined>('open thread', undefined)

export const showNotes = (notes: string[] | undefined): void =>
  void openThread.update((open) => open && { ...open, notes })

/** A person's own choice, until they reload. */
export const areMarksHidden = atom('are marks hidden', false)

/** The comment that an address has named, until its thread has loaded and been shown. */
export const linkedComment = atom<string | null>('linked comment', null)
