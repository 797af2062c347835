import { useEffect, useRef } from 'react'
import { type Atom, localStorageAtom, useEditor, useToasts, useValue } from 'tldraw'
import { type Message, PEOPLE } from '../../protocol/operations/steering/messages.ts'
import { useBoard } from '../board/board-context.ts'
import { openTab } from '../panel/open-tab.ts'
import { withShapeNames } from '../panel/shape-names.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { agentsView, chosenAgent, currentOf, isScrolledBack, showConversation } from './agents-view.ts'
import { plainStartOf } from './plain-start.ts'
import { useAgents } from './use-agents.ts'

/** By agent, the time of the last of its messages that this browser has shown. */
type ReadUpTo = Record<string, string>

const byBoard = new Map<string, Atom<ReadUpTo>>()

function useReadUpTo(): Atom<ReadUpTo> {
  const { id } = useBoard().board
  if (!byBoard.has(id)) byBoard.set(id, localStorageAtom<ReadUpTo>(`drawroom read ${id}`, {})[0])
  return byBoard.get(id)!
}

/** A worker's messages are in its agent's conversation. */
export const leadOf = (name: string): string => name.split('/')[0]!

const useMessagesToPeople = (): Message[] | undefined =>
  useBoardQuery('messages', 'listMessages', { to: PEOPLE }).data?.messages

/** What agents have said to people that has not been shown here, newest first. */
export function useUnread(): Message[] {
  const readUpTo = useValue(useReadUpTo())
  return useMessagesToPeople()?.filter(({ from, at }) => at > (readUpTo[`@${from}`] ?? '')) ?? []
}

/** Marks what arrives in the open conversation as read, and announces what arrives in any other by a toast. */
export function useMessageToasts(): void {
  const editor = useEditor()
  const { board } = useBoard()
  const { addToast, removeToast } = useToasts()
  const readUpTo = useReadUpTo()
  const unread = useUnread()
  const latest = useMessagesToPeople()
  const agents = useAgents().data?.agents
  const shown = useValue(
    'shown conversation',
    () =>
      agents && openTab.get() === 'Agents' && agentsView.get() === 'conversation' && !isScrolledBack.get()
        ? currentOf(agents, chosenAgent.get())
        : undefined,
    [agents],
  )
  /** What was there when the page loaded gets no toast. */
  const announcedUpTo = useRef<string>(undefined)

  useEffect(() => {
    if (!latest) return
    const since = announcedUpTo.current
    announcedUpTo.current = latest[0]?.at ?? ''
    for (const [from, own] of Map.groupBy(unread, (message) => message.from)) {
      const { id, at, text } = own[0]!
      const isShown = shown === '' || shown === from || shown === leadOf(from)
      const isNew = since !== undefined && at > since
      // An agent has one toast at a time. A new one has an id of its own, or it would inherit the old one's remaining time.
      if (isShown || isNew) for (const each of own) removeToast(each.id)
      if (isShown) readUpTo.update((all) => ({ ...all, [`@${from}`]: at }))
      else if (isNew)
        void withShapeNames(editor, board.id, plainStartOf(text, 160)).then((description) =>
          addToast({
            id,
            title: from,
            description,
            actions: [{ type: 'normal', label: 'Open', onClick: () => showConversation(leadOf(from)) }],
          }),
        )
    }
  })
}
