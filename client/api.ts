import { QueryClient } from '@tanstack/react-query'
import { checked, type Client, createClient } from '../protocol/client.ts'
import { isWrite } from '../protocol/contract.ts'
import { OPERATIONS } from '../protocol/operations.ts'
import { Problem } from '../protocol/problem.ts'
import { personName } from './person/preferences.ts'

const client = createClient('')

/** Sets the cookie that makes this browser a person, not an agent. Gives the name that it now holds. */
export async function signIn(): Promise<string> {
  const name = personName()
  await fetch('/api/session', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name }),
  }).then(checked)
  return name
}

/** Calls an operation. A write is made under the name that the person has now. */
export const call: Client = async (name, input) => {
  if (isWrite(OPERATIONS[name])) await signIn()
  return client(name, input)
}

/** Why a request failed, in words for a person, who filled in no field called `mermaid`. */
export const reasonOf = (error: unknown): string =>
  error instanceof Problem
    ? error.message.replace(/^mermaid: (.)/, (_, first: string) => first.toUpperCase())
    : 'The server is not answering. Check that Drawroom is running.'

// A server on loopback answers even when the browser thinks that it is offline.
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof Problem),
    },
    mutations: { networkMode: 'always' },
  },
})
