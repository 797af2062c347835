import { atom, getDefaultUserPresence } from 'tldraw'

export type Caret = {
  /** Which card, and whether its text or title. See `textKeyOf`. */
  key: string
  anchor: number
  head: number
}

/** Where this person is typing in a card. */
export const ownCaret = atom<Caret | null>('caret', null)

export const presenceWithCaret: typeof getDefaultUserPresence = (store, user) => {
  const presence = getDefaultUserPresence(store, user)
  return presence && { ...presence, meta: { caret: ownCaret.get() } }
}
