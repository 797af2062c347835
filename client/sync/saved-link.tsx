import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { useBoard } from '../board/board-context.ts'

/** A link that is followed once the server has the person's last edit, so that leaving or exporting keeps it. */
export function SavedLink(props: ComponentProps<'a'>): ReactNode {
  const { saves } = useBoard()
  function onClick(event: MouseEvent<HTMLAnchorElement>): void {
    if (saves.isSaved || event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    // A copy has no handler, and outlasts the menu that the link is in.
    const link = event.currentTarget.cloneNode() as HTMLAnchorElement
    void saves.saved().then(() => link.click())
  }
  return <a {...props} onClick={onClick} />
}
