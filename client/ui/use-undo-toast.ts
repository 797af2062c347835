import { useToasts } from 'tldraw'
import { failureToast, undoToast } from './toasts.ts'

export function useUndoToast(): (title: string, undo: () => Promise<unknown>) => void {
  const { addToast } = useToasts()
  const fail = (error: unknown): void => void addToast(failureToast('It was not brought back', error))
  return (title, undo) => void addToast(undoToast(title, () => void undo().catch(fail)))
}
