export type Topic =
  | 'agents'
  | 'messages'
  | 'tasks'
  | 'asks'
  | 'timeline'
  | 'authors'
  | 'receipts'
  | 'snapshots'
  | 'pins'
  | 'pointers'
  | 'cards'
  | 'comments'
  | 'fairies'
  | 'chat'
  | 'areas'
  | 'flows'
  | 'relations'
  | 'tours'
  | 'presenting'
  | 'repository'
  /** Anything that a board's file holds beyond its records. */
  | 'metadata'

/** What a board tells its open tabs, as tldraw sync's custom messages. */
export type Notice =
  /** The tab's last change was taken back. */
  | { type: 'refused'; detail: string }
  /** The board takes no edits for now. The tab is cut off with its edit unanswered, and sends it again. */
  | { type: 'paused'; detail: string }
  /** The board's title changed. */
  | { type: 'renamed' }
  /** Something that is not a tldraw record changed, and is to be fetched again. */
  | { type: 'changed'; topic: Topic }

/** The reason that closes a socket whose message is past the limit. The tab drops that change and rejoins. */
export const MESSAGE_TOO_LARGE = 'MESSAGE_TOO_LARGE'

/** Milliseconds for each other person on the board, and in all. */
const SPREAD = { each: 150, most: 2000 }

/** Answers a burst of notices with one fetch, at a random moment, so that a full board's tabs do not all ask at once. */
export function paced(fetch: (topic: Topic) => void, others: () => number): (topic: Topic) => void {
  const pending = new Set<Topic>()
  return (topic) => {
    // An audience has to keep up.
    if (topic === 'presenting') return fetch(topic)
    if (pending.has(topic)) return
    pending.add(topic)
    setTimeout(
      () => (pending.delete(topic), fetch(topic)),
      Math.random() * Math.min(SPREAD.most, SPREAD.each * others()),
    )
  }
}

/** The reason that closes every socket of a board that has been replaced from a backup. */
export const RESTORED = 'RESTORED'
