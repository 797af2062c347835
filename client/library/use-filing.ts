import type { UseMutationResult } from '@tanstack/react-query'
import type { Input } from '../../protocol/operations.ts'
import { call } from '../api.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'

type Filing = Input<'fileBoard'> & { board: string }

export const useFiling = (): UseMutationResult<unknown, Error, Filing> =>
  useLibraryAction('The board was not changed', (change: Filing) => call('fileBoard', change))
