import type { z } from 'zod'
import { hasBody, pathFieldsOf, takesBoard } from './contract.ts'
import { OPERATIONS, type OperationName, type Output } from './operations.ts'
import type { Board } from './operations/boards.ts'
import type { StreamedFile } from './operations/export.ts'
import { Problem, type ProblemDocument } from './problem.ts'

type Arguments<Name extends OperationName> =
  z.input<(typeof OPERATIONS)[Name]['input']> extends infer Input
    ? (string extends keyof Input ? unknown : Input) & { board?: string } & (Input extends { file: string }
          ? unknown
          : { /** The body of an operation that takes a file. */ file?: Blob })
    : never
type Reply<Name extends OperationName> = Output<Name> extends StreamedFile ? Blob : Output<Name>

export type Client = <Name extends OperationName>(name: Name, input: Arguments<Name>) => Promise<Reply<Name>>

/** The path and query of an operation. An operation with a body takes only its path's fields from `input`. */
export function pathOf(name: OperationName, input: Record<string, unknown>): string {
  const contract = OPERATIONS[name]
  const inPath = ['board', ...pathFieldsOf(contract)]
  const fields = Object.entries(input).filter(([field]) => !inPath.includes(field))
  const query = new URLSearchParams()
  for (const [field, value] of hasBody(contract) ? [] : fields) {
    for (const item of [value ?? []].flat()) query.append(field, String(item))
  }
  const path = contract.path.replace(/{(\w+)}/g, (_, field: string) =>
    encodeURIComponent(String(input[field] ?? '')),
  )
  return path + (query.size ? `?${query}` : '')
}

/** Gives back a successful response, and throws any other as a `Problem`. */
export async function checked(response: Response): Promise<Response> {
  if (response.ok) return response
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) {
    throw Problem.from((await response.json()) as ProblemDocument)
  }
  throw new Problem('unavailable', `The server answered ${response.status}.`)
}

/**
 * A typed client for every operation. `signal` aborts all its calls.
 *
 * @example
 * const call = createClient('http://localhost:8787', { 'X-Agent-Name': 'script' })
 * const { id } = await call('createBoard', { title: 'Checkout' })
 * await call('draw', { board: id, shapes: [{ id: 'cart', text: 'Cart' }] })
 */
export function createClient(
  origin: string,
  headers: Record<string, string> = {},
  signal?: AbortSignal,
): Client {
  return async <Name extends OperationName>(name: Name, input: Arguments<Name>) => {
    const contract = OPERATIONS[name]
    const given = input as Record<string, unknown>
    const [file, fields] = contract.consumes
      ? [given.file as Blob, { ...given, file: undefined }]
      : [null, given]
    const response = await fetch(origin + pathOf(name, fields), {
      signal,
      method: contract.method,
      headers: { 'content-type': 'application/json', ...headers },
      body: hasBody(contract)
        ? JSON.stringify(takesBoard(contract) ? { ...fields, board: undefined } : fields)
        : file,
    }).then(checked)
    return (contract.produces ? response.blob() : response.json()) as Promise<Reply<Name>>
  }
}

export async function allBoards(call: Client): Promise<Board[]> {
  const boards: Board[] = []
  let cursor: string | undefined
  do {
    const page = await call('listBoards', { limit: 500, cursor })
    boards.push(...page.boards)
    cursor = page.cursor
  } while (cursor)
  return boards
}
