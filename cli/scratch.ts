import type { Board } from '../protocol/operations/boards.ts'

export const SCRATCH_TITLE = 'Scratch board of the drawroom command'

/** The mirror saves no file for the scratch board. */
export const isScratch = ({ title }: Board): boolean => title === SCRATCH_TITLE
