import type { ReactNode } from 'react'
import { count } from '../../protocol/wording.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction } from '../panel/use-board-query.ts'
import { discardDraft, useDraft } from '../panel/use-draft.ts'
import { chosenAgent, isScrolledBack } from './agents-view.ts'
import { MessageBox } from './message-box.tsx'
import { useCommands } from './use-commands.ts'
import { useMakeReal } from './use-make-real.ts'

/** Writes to one agent, or with an empty `to` to all. The selected shapes go with the message. */
export function Composer({ to, waitsForResume }: { to: string; waitsForResume: boolean }): ReactNode {
  const key = `message ${to}`
  const [text, setText] = useDraft(key, '')
  const shapes = useSelection()
  const send = useBoardAction('sendMessage', 'The message was not sent')
  const makeReal = useMakeReal()
  const commands = useCommands()
  const sent = (): void => (discardDraft(key, text), void isScrolledBack.set(false))
  // The recipient must not change in the middle of a sentence, as it would when a second agent comes.
  const type = (typed: string): void => (chosenAgent.set(to), setText(typed))

  function submit(): void {
    if (text.trim() && !send.isPending)
      void send.mutateAsync({ text, to: to || undefined, shapes }).then(sent, () => {})
  }

  return (
    <div className="form panel-form" aria-busy={send.isPending}>
      {waitsForResume && (
        <p className="quiet">{to} is stopped, and can change nothing until you resume it.</p>
      )}
      <MessageBox commands={commands} to={to || 'all agents'} text={text} onChange={type} onSend={submit} />
      <div className="panel-line">
        <p className="quiet grow">
          {shapes.length > 0
            ? `With ${count(shapes.length, 'selected shape')}`
            : 'Select shapes to attach them'}
        </p>
        {shapes.length > 0 && (
          <button
            className="button small outlined"
            onClick={async () =>
              (await makeReal({ to: to || undefined, text: text.trim() || undefined })) && sent()
            }
          >
            Make real
          </button>
        )}
        <button className="button small primary" onClick={submit}>
          Send
        </button>
      </div>
    </div>
  )
}
