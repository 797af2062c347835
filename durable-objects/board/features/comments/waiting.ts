import { LIMITS } from '../../../../protocol/limits.ts'
import { clip } from '../../../../protocol/wording.ts'
import type { Waiting } from '../../../workspace/catalog/waiting.ts'
import { serialId } from '../../core/serial-ids.ts'
import type { CommentsDeps } from './deps.ts'

const TEXT_LENGTH = 200

/** All that waits for people on this board, for their Home. */
export const waitingOn = ({ mentions, asks, directors }: CommentsDeps): Waiting[] =>
  [
    ...mentions
      .unread(LIMITS.unreadMentions)
      .map(({ comment, ...rest }) => ({ ...rest, director: null, id: serialId('c', comment) })),
    ...asks.pending().map(({ id, by, question, at }) => ({
      id,
      person: '',
      director: directors.soleDirectorOf(by),
      author: by,
      text: question,
      at: Date.parse(at),
    })),
  ].map((each) => ({ ...each, text: clip(each.text, TEXT_LENGTH) }))
