import { localStorageAtom } from 'tldraw'

/**
 * What this reader allows to reach other sites. It is kept in their browser and not on the board, where an
 * editor could allow their own page or picture to track everyone else. Reads are reactive, across tabs too.
 */
export class AllowedList {
  private readonly entries

  constructor(storageKey: string) {
    this.entries = localStorageAtom<string[]>(storageKey, [])[0]
  }

  has(entry: string): boolean {
    return this.entries.get().includes(entry)
  }

  isEmpty(): boolean {
    return this.entries.get().length === 0
  }

  add(added: string[]): void {
    if (added.length > 0) this.entries.update((entries) => [...new Set([...entries, ...added])])
  }

  remove(entry: string): void {
    this.entries.update((entries) => entries.filter((each) => each !== entry))
  }

  clear(): void {
    this.entries.set([])
  }
}

/** The hashes of the html cards' texts that may use the network. */
export const allowedPages = new AllowedList('drawroom-allowed-pages')
