import { useBoard } from './board-context.ts'

/** Downloads a file of the board, once the server has the person's own edits. */
export function useDownload(): (href: string) => Promise<void> {
  const { saves } = useBoard()
  return async (href) => {
    await saves.saved()
    Object.assign(document.createElement('a'), { href, download: '' }).click()
  }
}
