import { Problem } from '../protocol/problem.ts'

/** workerd's refusal to carry a large value between two parts of the server, as one that a caller can act on. */
export const oversizeOr = (error: unknown): unknown =>
  error instanceof Error && error.message.includes('are limited to 32MiB')
    ? new Problem(
        'too_large',
        'The board is too large for this call, which would copy over 32 MB of it. Export it by page, and import some pages to another board.',
      )
    : error
