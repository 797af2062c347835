import type { Board } from '../../protocol/operations/boards.ts'

export const SCRATCH_TITLE = 'Scratch board of drawroom doctor'

/** The mirror gives it no file. */
export const isScratch = ({ title }: Board): boolean => title === SCRATCH_TITLE
