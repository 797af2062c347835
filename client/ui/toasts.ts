import type { TLUiToast } from 'tldraw'
import { reasonOf } from '../api.ts'

type Toast = Omit<TLUiToast, 'id'>

export const failureToast = (title: string, error: unknown): Toast => ({
  severity: 'error',
  title,
  description: reasonOf(error),
})

export const undoToast = (title: string, undo: () => void): Toast => ({
  title,
  actions: [{ type: 'normal', label: 'Undo', onClick: undo }],
})
