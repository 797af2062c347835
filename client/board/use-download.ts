import { useToasts } from 'tldraw'
import { PendingWrite } from '../ui/pending-write.ts'
import { fetchAndSave } from '../ui/save-file.ts'
import { failureToast } from '../ui/toasts.ts'
import { useBoard } from './board-context.ts'

const downloads = new PendingWrite()

/** Downloads a file of the board, once the server has the person's own edits. A failure shows a toast with that title. */
export function useDownload(failure = 'The export failed'): (path: string) => void {
  const { saves } = useBoard()
  const { addToast } = useToasts()
  async function download(path: string): Promise<void> {
    try {
      await saves.saved()
      for (const { what } of await fetchAndSave(path))
        addToast({ severity: 'warning', title: `The export lacks ${what}` })
    } catch (error) {
      addToast(failureToast(failure, error))
    }
  }
  return (path) => void downloads.run(path, () => download(path))
}
