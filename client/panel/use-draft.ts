import { atom, useValue } from 'tldraw'

const drafts = atom<Record<string, unknown>>('drafts', {})

/** Like `useState`, but what was typed outlasts a change of tab or agent, and closing the panel. Setting `undefined` discards it. */
export function useDraft<T>(key: string, initial: T): [T, (draft: T | undefined) => void] {
  const draft = useValue(key, () => drafts.get()[key] as T | undefined, [key])
  return [draft ?? initial, (next) => void drafts.update((all) => ({ ...all, [key]: next }))]
}

/** Discards a draft that has been sent, unless more has been typed since. */
export const discardDraft = (key: string, sent: unknown): void =>
  void drafts.update((all) => (all[key] === sent ? { ...all, [key]: undefined } : all))
