import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query'
import { checked, type Client, createClient } from '../protocol/client.ts'
import { isWrite } from '../protocol/contract.ts'
import { OPERATIONS } from '../protocol/operations.ts'
import { isProblem, Problem } from '../protocol/problem.ts'
import { personName } from './person/preferences.ts'

const client = createClient('')

/** In a frame, the cookie has to be of another kind. */
export const SESSION_PATH = `/api/session${parent === window ? '' : '?embed'}`

/** For the routes that are not operations. */
export async function fetchJson<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const init = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  return (await fetch(path, { method, ...init }).then(checked)).json()
}

/** Tells the server the person's name, and gives it. In local mode this is what makes the browser a person. */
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

/** Why a request failed, in words for a person, who never saw what its fields are called. */
export const reasonOf = (error: unknown): string =>
  error instanceof Problem
    ? error.message.replace(/^([\w.[\]]+): (.)/, (whole, field, first: string) =>
        field === error.field ? first.toUpperCase() : whole,
      )
    : 'The server is not answering. Check that Drawroom is running.'

export const SESSION = ['session']

/** If the session has ended, the page gives way to signing in. */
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
