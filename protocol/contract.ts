import { z } from 'zod'
import type { Role } from './actor.ts'

/** What people can put an agent under, from the strictest to the mildest. */
export type Restraint = 'stopped' | 'planning' | 'fenced'

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
export type Route = `${Method} ${string}`
type Host = 'board' | 'workspace' | 'worker'

/** Notes one repair: the field, and what was done to it. */
export type Report = (field: string, repair: string) => void

/**
 * The one definition of an operation. REST, OpenAPI, the MCP tools and the typed client derive from it.
 * An operation whose path holds `{board}` also takes `board`; that is not part of `input`.
 */
export interface Contract<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  description: string
  method: Method
  path: string
  /** Where the handler of the same name is. By default it is on the board. */
  runsOn: Host
  /**
   * It reads or writes the drawing, so the board runs it only after the earlier ones of this sort. Leave it out of
   * messages and the like: a stop must never wait behind the work that it is to stop.
   */
  serial?: true
  /** A call does not list its agent as present on the board, as a script that only copies or watches should not be. */
  passive?: true
  /**
   * The mildest restraint under which an agent is refused it. What changes the board as a whole has `fenced`.
   * A change to shapes needs none, as the commit judges each one.
   */
  refusedIf?: Restraint
  /** It deletes something, and so may run while the disk is full. */
  freesDisk?: true
  /** The least role that may call it. */
  role: Role
  personOnly?: true
  agentOnly?: true
  /** It is about the library or its members, so a share link or a token for one board is not enough. */
  allBoards?: true
  /** It prompts, adds or controls an agent, or spends the model key, so a guest's link needs `agents`. */
  directsAgents?: true
  /** It reads history or agents' work, which a guest who only views is not shown. */
  notForViewLinks?: true
  /** A view link is refused it, and a link to comment is not. */
  readsComments?: true
  /** It can keep the studio busy, so a hosted server limits its rate. */
  heavy?: true
  /** Its input is never repaired: a guess could give away more access than was meant. */
  exact?: true
  input: Input
  output: Output
  /** An input for the REST reference, whose examples a test runs. `$NAME` stands for a shell variable. */
  example?: NoInfer<z.input<Input>>
  /** The file that the example sends or saves. */
  exampleFile?: string
  /** The media types of an operation whose body is a file. Its input is then in the query. */
  consumes?: string[]
  /** The media types of an operation whose output is a file. */
  produces?: string[]
  /** Mends mistakes that the schema alone cannot tell. The general repairs run before it, and again after. */
  mend?: (input: Record<string, unknown>, report: Report) => Record<string, unknown>
}

/**
 * Keeps the exact types of a definition, from which those of its handler and of the client follow. `input` may be
 * left out if there is none.
 *
 * @example
 * removeTour: contract({
 *   role: 'editor',
 *   description: 'Remove a tour.',
 *   route: 'DELETE /api/boards/{board}/tours/{name}',
 *   input: z.strictObject({ name: z.string() }),
 *   output: z.object({ removed: z.string() }),
 *   example: { name: 'Intro' },
 * })
 */
export function contract<
  Output extends z.ZodType,
  Input extends z.ZodObject = NoInput,
  RunsOn extends Host = 'board',
>({
  route,
  ...rest
}: Omit<Contract<Input, Output>, 'method' | 'path' | 'input' | 'runsOn'> & {
  route: Route
  input?: Input
  runsOn?: RunsOn
}): Contract<Input, Output> & { runsOn: NoInfer<RunsOn> } {
  const defaults = { runsOn: 'board' as RunsOn, input: z.strictObject({}) as z.ZodObject as Input }
  return { ...defaults, ...rest, ...partsOf(route) }
}

type NoInput = z.ZodObject<{}, z.core.$strict>

export function partsOf(route: Route): Pick<Contract, 'method' | 'path'> {
  const [method, path] = route.split(' ') as [Method, string]
  return { method, path }
}

/** The fields of its input that go in the path. */
export const pathFieldsOf = ({ path }: Contract): string[] =>
  [...path.matchAll(/{(\w+)}/g)].map(([, name]) => name!).filter((name) => name !== 'board')
export const takesBoard = ({ path }: Contract): boolean => path.includes('{board}')
/** Whether its input is a JSON body. */
export const hasBody = ({ method, consumes }: Contract): boolean =>
  !consumes && method !== 'GET' && method !== 'DELETE'
export const isWrite = ({ method }: Contract): boolean => method !== 'GET'
