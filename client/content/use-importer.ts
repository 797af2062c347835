import { useMemo } from 'react'
import { useEditor, useToasts } from 'tldraw'
import { useBoard } from '../board/board-context.ts'
import type { Importer } from './importer.ts'

export function useImporter(): Importer {
  const editor = useEditor()
  const toasts = useToasts()
  const { board, saves } = useBoard()
  return useMemo(() => ({ editor, board: board.id, saves, toasts }), [editor, board.id, saves, toasts])
}
