import { atom, type TLShapeId } from 'tldraw'

/** The card that a search has led to, with the phrases that matched, until the person selects something else. */
export const markedCard = atom<{ id: TLShapeId; marks: string[] } | undefined>('marked card', undefined)
