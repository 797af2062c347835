import { atom, useValue } from 'tldraw'
import { remember, remembered } from '../remembered.ts'
import { beforeReload } from '../updates.ts'

const drafts = atom<Record<string, unknown>>('drafts', remembered('drafts') ?? {})
// They outlast only the reload for an update, which the person did not ask for.
remember('drafts', undefined)
beforeReload.add(async () => remember('drafts', drafts.get()))

/** Like `useState`, but what was typed outlasts a change of tab or agent, and closing the panel. Setting `undefined` discards it. */
export function useDraft<T>(key: string, initial: T): [T, (draft: T | undefined) => void] {
  const draft = useValue(key, () => drafts.get()[key] as T | undefined, [key])
  return [draft ?? initial, (next) => void drafts.update((all) => ({ ...all, [key]: next }))]
}

/** Discards a draft that has been sent, unless more has been typed since. */
export const discardDraft = (key: string, sent: unknown): void =>
  void drafts.update((all) => (all[key] === sent ? { ...all, [key]: undefined } : all))
