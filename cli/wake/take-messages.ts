import type { Client } from '../../protocol/client.ts'
import { inboxText } from '../../protocol/message-text.ts'
import type { Output } from '../../protocol/operations.ts'

export interface PendingMessages {
  /** For the model, if there is anything to tell it. */
  text?: string
  /** Whether a person has ended the agent's session on this board. */
  isEnded: boolean
}

/** Takes an agent's messages as its `inbox` tool would. They are leased, so any that its app drops come again. */
export async function takeMessages(call: Client, board: string, wait: number): Promise<PendingMessages> {
  const reply: Output<'inbox'> & { steering?: string } = await call('inbox', { board, wait })
  const { messages, ended, steering } = reply
  // Do not wake an agent only to say that its session ended during this wait.
  const notice = !ended && steering?.startsWith('ENDED') ? steering : undefined
  const body = messages.length > 0 ? inboxText(messages) : notice
  const head = `From the Drawroom board ${JSON.stringify(board)}, where you answer with the say tool and replyTo:`
  return {
    text: body && `${head}\n${body}`,
    isEnded: ended === true || notice !== undefined,
  }
}
