import { Problem } from '../protocol/problem.ts'
import { logError } from './log.ts'
import { oversizeOr } from './oversize.ts'
import { callMethod, interceptCalls } from './intercept-calls.ts'

const PARTS = {
  studio:
    'The studio, which lays out, pictures, reads files and runs scripts, has failed. Shapes with positions can still be drawn.',
  workspace: 'The library of boards has failed. A board can still be reached by its id.',
  storage: 'The store of images and files has failed. The rest of a board still works.',
}

/** A handler that logs an error, and throws a problem that names the part in its place. */
export const failureOf =
  (part: keyof typeof PARTS) =>
  (thrown: unknown): never => {
    const error = oversizeOr(thrown)
    if (error instanceof Problem) throw error
    logError('part failed', error, { part })
    throw new Problem('unavailable', `${PARTS[part]} Try again in a moment.`)
  }

/** The same binding, but a call to it that fails says which part of the server that is. */
export function withFailuresNamed<Binding extends object>(
  part: keyof typeof PARTS,
  binding: Binding,
): Binding {
  const fail = failureOf(part)
  return interceptCalls((method, args) => {
    try {
      const result = callMethod(binding, method, args) as { then?: unknown } | undefined
      return result?.then ? Promise.resolve(result).catch(fail) : result
    } catch (error) {
      return fail(error)
    }
  })
}
