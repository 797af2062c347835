import { useToasts } from 'tldraw'
import { reasonOf } from '../api.ts'

export function useUndoToast(): (title: string, undo: () => Promise<unknown>) => void {
  const { addToast } = useToasts()
  const fail = (error: unknown): void =>
    void addToast({ severity: 'error', title: 'It was not brought back', description: reasonOf(error) })
  return (title, undo) =>
    void addToast({
      title,
      actions: [{ type: 'normal', label: 'Undo', onClick: () => void undo().catch(fail) }],
    })
}
