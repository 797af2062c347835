import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { INSIDER } from './common.ts'

const SERVERS = '/api/boards/{board}/tool-servers'
const OWNER = { role: 'owner', personOnly: true, exact: true } as const

/** It starts the names of the server's tools, and every provider takes these characters there. */
const name = z
  .string()
  .regex(/^[A-Za-z][A-Za-z\d-]{0,19}$/, 'must be a letter, and then up to 19 letters, digits or hyphens')

const server = z.object({
  name: z.string(),
  host: z.string().describe('The rest of its URL, and its token, are never given out'),
  tools: z.array(z.string()),
  needsSignIn: z.literal(true).optional().describe('Its OAuth sign-in has ended. Add it again'),
})

const credential = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'must have no spaces')
  .max(2000)

/** The page to which an outside server sends its user back. */
export const SIGN_IN_PAGE = '/tool-servers/signed-in'
/** That page posts its query here. */
export const SIGN_IN_PATH = '/api/tool-servers/sign-in'

/** OAuth's authorization response. `state` starts with the board's id and a dot. */
export const signInResponse = z.object({
  state: z.string(),
  code: z.string().optional(),
  iss: z.string().optional(),
  error: z.string().optional(),
})

export type SignInResponse = z.infer<typeof signInResponse>

export const toolServerContracts = {
  addToolServer: contract({
    ...OWNER,
    description: "Let a board's fairies use an outside MCP server. The same name again replaces it.",
    route: `POST ${SERVERS}`,
    runsOn: 'worker',
    input: z.strictObject({
      name,
      url: singleLine(2000),
      token: z
        .string()
        .trim()
        .regex(/^[!-~]+$/, 'must be the token alone, with no spaces')
        .max(4000)
        .optional()
        .describe('Sent as a bearer token'),
      clientId: credential
        .optional()
        .describe('OAuth: for a server that does not let apps register themselves'),
      clientSecret: credential.optional(),
      tools: z
        .array(singleLine(128))
        .min(1)
        .max(LIMITS.serverTools)
        .optional()
        .describe('Those that fairies may use; default all that it has now'),
    }),
    output: server.extend({
      signIn: z
        .string()
        .optional()
        .describe('It uses OAuth, and is added once the owner has signed in at this URL'),
    }),
    example: { name: 'tracker', url: '$MCP_URL' },
  }),

  listToolServers: contract({
    ...INSIDER,
    description: "List the outside MCP servers that a board's fairies may use.",
    route: `GET ${SERVERS}`,
    passive: true,
    output: z.object({ servers: z.array(server) }),
  }),

  removeToolServer: contract({
    ...OWNER,
    description: "Take an outside MCP server from a board's fairies.",
    route: `DELETE ${SERVERS}/{name}`,
    input: z.strictObject({ name }),
    output: z.object({ removed: z.string() }),
    example: { name: 'tracker' },
  }),
}
