import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useValue } from 'tldraw'
import { idsOf, sortedBy } from '../../protocol/lists.ts'
import type { Output } from '../../protocol/operations.ts'
import { FairyLine, ToDo, useFairyLines } from '../fairies/chat.tsx'
import type { ListedFairy } from '../fairies/use-fairies.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import type { Message } from '../../protocol/operations/steering/messages.ts'
import { isScrolledBack } from './agents-view.ts'
import { MessageItem } from './message-item.tsx'

const SHOWN = { first: 50, most: 200 }
/** Pixels from its end within which the log counts as being there. */
const SLACK = 40

/** A flow shows its steps on the canvas, and a notice with no kind only informs its agent. A model may `say` its answer and then give it again. */
function worthShowing(all: Message[]): Message[] {
  const steps = new Set(idsOf(all.filter(({ kind }) => kind === 'flowStep')))
  return all.filter(({ id, from, fromKind, to, kind, text, replyTo }, i) => {
    const next = all[i - 1]
    const isRepeated =
      fromKind === 'agent' &&
      !replyTo &&
      next?.replyTo &&
      next.from === from &&
      next.to === to &&
      next.text === text
    return !steps.has(id) && !steps.has(replyTo ?? '') && (fromKind !== 'board' || kind) && !isRepeated
  })
}

/** Poll while a message is delivered, since its lease expires with no notice from the board. */
export const pollWhileDelivered = ({ messages }: Output<'listMessages'>): number | false =>
  messages.some(({ status }) => status === 'delivered') && 15_000

interface Props {
  /** An empty name is all agents. */
  name: string
  fairy?: ListedFairy
  /** Whether the tab already says that the board cannot be read. */
  isFaultShown: boolean
}

/** An agent's messages in order of time, and among them what a fairy did. */
export function Conversation({ name, fairy, isFaultShown }: Props): ReactNode {
  const [limit, setLimit] = useState(SHOWN.first)
  const canDirect = useCanDirect()
  const log = useRef<HTMLDivElement>(null)
  const isBack = useValue(isScrolledBack)
  useEffect(() => void (isBack || log.current?.scrollTo(0, 0)), [isBack])
  useEffect(() => () => void isScrolledBack.set(false), [])
  const query = useBoardQuery(
    'messages',
    'listMessages',
    { limit, with: name || undefined },
    pollWhileDelivered,
  )
  const all = query.data?.messages ?? []
  const messages = worthShowing(all).toReversed()
  // A fairy's last words become its answer, which is a message.
  const said = new Set(all.flatMap(({ from, text }) => (from === name ? text : [])))
  const start = query.data?.cursor ? all.at(-1)!.at : ''
  const lines = useFairyLines(fairy).filter(
    ({ kind, text, at }) => at >= start && (kind === 'tool' || !said.has(text)),
  )
  const items = [
    ...messages.map((message, i) => {
      const original = messages.find(({ id }, j) => id === message.replyTo && j < i - 1)
      return {
        at: message.at,
        item: <MessageItem key={message.id} {...{ message, original }} within={name} />,
      }
    }),
    ...lines.map((line) => ({ at: line.at, item: <FairyLine key={line.n} {...line} /> })),
  ]
  const hint = fairy
    ? `Ask ${name} to draw something, or to change what you have selected. It works on after you close this tab.`
    : `No messages yet.${canDirect ? ' An agent sees yours on its next call.' : ''}`
  return (
    <>
      <div
        className="panel-body messages"
        ref={log}
        onScroll={({ currentTarget }) => isScrolledBack.set(currentTarget.scrollTop < -SLACK)}
        role="log"
        aria-label={name ? `Chat with ${name}` : 'Messages'}
        tabIndex={0}
      >
        <div>
          {!(isFaultShown && query.isError) && (
            <QueryState query={query} empty={items.length === 0 && hint} />
          )}
          {query.data?.cursor && limit < SHOWN.most && (
            <button className="button small" onClick={() => setLimit(SHOWN.most)}>
              Show earlier
            </button>
          )}
          <ol>{sortedBy(items, ({ at }) => Date.parse(at)).map(({ item }) => item)}</ol>
        </div>
      </div>
      {fairy && <ToDo name={name} />}
    </>
  )
}
