import type { ReactNode } from 'react'
import { useValue } from 'tldraw'
import { openTab } from '../panel/open-tab.ts'
import { Icon } from '../ui/icon.tsx'
import { isUnread, useThreads } from './use-threads.ts'

export const COMMENTS_BUTTON = 'comments-button'

/** Opens the list of threads, and shows how many are open, or how many have something unread. */
export function CommentsButton(): ReactNode {
  const isOpen = useValue(openTab) === 'Comments'
  const threads = useThreads()
  const open = threads.filter(([{ resolved }]) => !resolved).length
  const unread = threads.filter(isUnread).length

  return (
    <button
      id={COMMENTS_BUTTON}
      className="button panel-button"
      aria-label={
        unread > 0 ? `Comments, ${unread} unread` : open > 0 ? `Comments, ${open} open` : 'Comments'
      }
      aria-expanded={isOpen}
      onClick={() => openTab.set(isOpen ? undefined : 'Comments')}
    >
      <Icon name="comment" />
      <span className="board-share-label comments-label">Comments</span>{' '}
      {unread > 0 ? (
        <span className="unread">{unread}</span>
      ) : (
        open > 0 && <span className="board-share-label">{open}</span>
      )}
    </button>
  )
}
