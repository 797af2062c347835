import { Problem } from './problem.ts'
import { quote } from './wording.ts'

/** Without the letters that read as digits. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'
const LENGTH = 10

export const newBoardId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(LENGTH)), (byte) => ALPHABET[byte % ALPHABET.length]).join(
    '',
  )

export const isBoardId = (text: string): boolean =>
  text.length === LENGTH && [...text].every((c) => ALPHABET.includes(c))

export const noSuchBoard = (reference: string, hint = ''): Problem =>
  new Problem('not_found', `no board has the id or title ${quote(reference, 130)}.${hint}`, 'board')

export const isNoSuchBoard = (error: unknown): boolean =>
  error instanceof Problem && error.code === 'not_found' && error.field === 'board'
