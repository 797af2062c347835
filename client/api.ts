import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query'
import { checked, type Client, createClient } from '../protocol/client.ts'
import { isWrite } from '../protocol/contract.ts'
import { OPERATIONS } from '../protocol/operations.ts'
import { isProblem, Problem } from '../protocol/problem.ts'
import { personName } from './person/preferences.ts'

const client = createClient('')

/** In an iframe, `?embed` asks for a cookie that works across sites. */
export const SESSION_PATH = `/api/session${parent === window ? '' : '?embed'}`

/** For the routes that are not operations. */
export async function fetchJson<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const init = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  return (await fetch(path, { method, ...init }).then(checked)).json()
}

/** Sends the person's name to the server, and returns it. In local mode, a browser without this counts as an agent. */
export async function signIn(): Promise<string> {
  const name = personName()
  await fetchJson('POST', SESSION_PATH, { name })
  return name
}

/** Calls an operation. A write is made under the name that the person has now. */
export const call: Client = async (name, input) => {
  if (isWrite(OPERATIONS[name])) await signIn()
  return client(name, input)
}

/** For a write that is made once, however often it is sent with this key. */
export const callOnce =
  (key: string): Client =>
  async (name, input) => (await signIn(), createClient('', { 'idempotency-key': key })(name, input))

/** An error as a message for a person, without the name of the input field at its start. */
export const reasonOf = (error: unknown): string =>
  error instanceof Problem
    ? error.message.replace(/^([\w.[\]]+): (.)/, (whole, field, first: string) =>
        field === error.field ? first.toUpperCase() : whole,
      )
    : 'The server is not answering. Check that Drawroom is running.'

export const SESSION = ['session']

/** Checks the session again, so that the sign-in page appears if it has ended. */
export const recheckSession = (): void =>
  void queries.refetchQueries({ queryKey: SESSION }, { cancelRefetch: false })

function onError(error: Error): void {
  if (isProblem(error, 'unauthorized')) recheckSession()
}

// A server on loopback answers even when the browser thinks that it is offline.
export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof Problem),
    },
    mutations: { networkMode: 'always' },
  },
})

/** Refetches all that is known of boards and folders, after a change to the library. */
export const refetchLibrary = (): Promise<void> => queries.invalidateQueries({ queryKey: ['boards'] })
