import { quote } from './wording.ts'

/** A request to a team is one message to its lead: the person's words, and then how to lead. */

const OPENING = 'You lead a team for this request, with '
const ENDING = [
  '. Use tasks with action "split" to give each a part, with a note that says all it needs to know.',
  'You are told when all have ended. Then review the whole, join the parts with arrows, mend what is wrong, and answer.',
].join('\n')

export const teamRequest = (words: string, members: string[]): string =>
  `${words}\n${OPENING}${members.map((name) => quote(name)).join(', ')}${ENDING}`

/** `members` is their quoted names, if the message is such a request. */
export function readRequest(text: string): { words: string; members?: string } {
  const at = text.endsWith(ENDING) ? text.lastIndexOf(`\n${OPENING}`) : -1
  if (at < 0) return { words: text }
  return { words: text.slice(0, at), members: text.slice(at + 1 + OPENING.length, -ENDING.length) }
}
