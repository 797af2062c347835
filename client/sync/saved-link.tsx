import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { useBoard } from '../board/board-context.ts'

type Props = ComponentProps<'a'> & {
  href: string
  /** What a plain click does, in place of loading `href`. */
  follow?(href: string): unknown
}

/** A link that is followed once the server has the person's last edit, so that leaving or exporting keeps it. */
export function SavedLink({ follow = (href) => location.assign(href), ...props }: Props): ReactNode {
  const { saves } = useBoard()
  function onClick(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    void saves.saved().then(() => follow(props.href))
  }
  return <a {...props} onClick={onClick} />
}
