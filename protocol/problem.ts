import { z } from 'zod'

/** The stable `code` of each error, with its HTTP status and title. */
export const PROBLEMS = {
  bad_input: [400, 'Bad input'],
  bad_json: [400, 'Not valid JSON'],
  bad_mermaid: [400, 'Not a Mermaid diagram that can be drawn'],
  bad_file: [400, 'The file cannot be imported'],
  script_failed: [400, 'The script failed'],
  unknown_shape: [400, 'Unknown shape'],
  invalid_change: [400, 'The change would damage the board'],
  unauthorized: [401, 'Not signed in'],
  forbidden: [403, 'Not allowed'],
  stopped: [403, 'A person has stopped this agent'],
  planning: [403, 'This agent is in plan mode'],
  fenced: [403, 'Outside the fence'],
  bad_origin: [403, 'A request from another site'],
  not_found: [404, 'Not found'],
  stale: [409, 'Changed since you read it'],
  locked: [409, 'Locked'],
  held: [409, 'A person is working on it'],
  settled: [409, 'Already settled'],
  not_ready: [409, 'It waits on other tasks'],
  taken: [409, 'Already in use'],
  ambiguous: [409, 'More than one match'],
  key_reused: [409, 'The key belongs to another request'],
  too_large: [413, 'Past a limit'],
  bad_range: [416, 'Past the end of the file'],
  rate_limited: [429, 'Too many requests'],
  internal: [500, 'Server error'],
  not_configured: [503, 'Not configured'],
  unavailable: [503, 'A part of the server is not answering'],
  restoring: [503, 'A backup is being restored'],
  disk_full: [507, "The server's disk is full"],
} as const

export type ProblemCode = keyof typeof PROBLEMS

/** An RFC 9457 problem document. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  code: z.enum(Object.keys(PROBLEMS) as [ProblemCode]),
  detail: z.string().describe('What is wrong, and the fix'),
  field: z.string().optional().describe('The input at fault, such as `arrows[2].to`'),
  shape: z.string().optional().describe("tldraw's id for the block or arrow at fault in a flow"),
})

export type ProblemDocument = z.infer<typeof problemSchema>

/** A refusal that the caller can act on. Any other error is a bug, and becomes a 500. */
export class Problem extends Error {
  readonly code: ProblemCode
  readonly field: string | undefined
  shape: string | undefined

  constructor(code: ProblemCode, detail: string, field?: string) {
    super(field ? `${field}: ${detail}` : detail)
    this.code = code
    this.field = field
  }

  static from({ code, detail, field, shape }: ProblemDocument): Problem {
    return Object.assign(new Problem(code, detail), { field, shape })
  }

  toJSON(): ProblemDocument {
    const [status, title] = PROBLEMS[this.code]
    const { code, field, shape, message } = this
    return { type: `urn:drawroom:${code}`, title, status, code, detail: message, field, shape }
  }
}

/** How a result crosses RPC, where a thrown error would lose its class and count as a crash. */
export type Outcome<T> = { value: T } | { problem: ProblemDocument }

export async function settle<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() }
  } catch (error) {
    if (error instanceof Problem) return { problem: error.toJSON() }
    throw error
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('problem' in outcome) throw Problem.from(outcome.problem)
  return outcome.value
}

export const isProblem = (error: unknown, code: ProblemCode): error is Problem =>
  error instanceof Problem && error.code === code

export const badCursor = (): Problem => new Problem('bad_input', 'not a cursor that a reply gave.', 'cursor')
