import { CommanderError } from 'commander'
import { Problem, PROBLEMS } from '../protocol/problem.ts'

export const EXIT = {
  failed: { code: 1, meaning: 'The server refused the input, a file could not be used, or a check failed' },
  usage: { code: 2, meaning: 'The command line is wrong' },
  unreachable: { code: 3, meaning: 'The server is not running, or does not answer' },
  denied: { code: 4, meaning: 'The credentials are missing, wrong or not enough' },
  conflict: { code: 5, meaning: 'Going on would overwrite something, or the board has changed since' },
} as const

type Exit = keyof typeof EXIT

/** A reason to stop that the user can act on. */
export class Failure extends Error {
  readonly exit: Exit
  /** The server's code for a refusal, or else the name of the exit code. */
  code: string
  field?: string

  constructor(exit: Exit, message: string) {
    super(message)
    this.code = this.exit = exit
  }
}

const BY_STATUS: Record<number, Exit> = { 401: 'denied', 403: 'denied', 409: 'conflict', 503: 'unreachable' }

/** Converts an expected error to a `Failure`. Anything else is a bug, and is rethrown. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error
  if (error instanceof CommanderError) return new Failure('usage', error.message.replace(/^error: /, ''))
  if (error instanceof Problem) {
    const { code, field, message } = error
    // A newer server may have codes that this version lacks.
    return Object.assign(new Failure(BY_STATUS[PROBLEMS[code]?.[0]] ?? 'failed', message), { code, field })
  }
  if (error instanceof Error && 'syscall' in error) return new Failure('failed', error.message)
  throw error
}

/** For an error of `fetch`, which keeps the reason in its cause. */
export function unreachable(origin: string, error: Error): Failure {
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException
  return new Failure(
    'unreachable',
    `${origin} does not answer (${message || code}). Check that the server is running, and the address in --url or DRAWROOM_URL. With neither, the command uses the project's own server.`,
  )
}
