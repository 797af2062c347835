import { type ReactNode, type RefObject, useEffect, useRef, useState } from 'react'
import type { Board } from '../../protocol/operations/boards.ts'
import { call } from '../api.ts'
import { TitleInput } from './title-input.tsx'
import { useLibraryAction } from './use-library-action.ts'

interface Rename {
  /** The new title from the moment that it is entered. */
  title: string
  start(): void
  /** The field, while the title is being edited. */
  input: ReactNode
  /** For the button that gets the focus back. */
  opener: RefObject<HTMLButtonElement | null>
}

export function useRename(board: Board): Rename {
  const [state, setState] = useState<'idle' | 'editing' | 'returning'>('idle')
  const opener = useRef<HTMLButtonElement>(null)
  const { mutate, isPending, variables } = useLibraryAction('The board was not renamed', (title: string) =>
    call('renameBoard', { board: board.id, title }),
  )
  useEffect(() => {
    if (state === 'returning') opener.current?.focus()
  }, [state])

  const title = isPending ? variables : board.title
  const input = state === 'editing' && (
    <TitleInput title={title} onRename={mutate} onClose={(byKey) => setState(byKey ? 'returning' : 'idle')} />
  )
  return { title, start: () => setState('editing'), input, opener }
}
