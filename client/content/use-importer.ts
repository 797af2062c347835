import { useMemo } from 'react'
import { useEditor, useToasts } from 'tldraw'
import { useBoard } from '../board/board-context.ts'
import type { Importer } from './importer.ts'

export function useImporter(): Importer {
  const editor = useEditor()
  const toasts = useToasts()
  const { board, receipts } = useBoard()
  return useMemo(() => ({ editor, board: board.id, receipts, toasts }), [editor, board.id, receipts, toasts])
}
