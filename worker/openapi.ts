import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi'
import { z } from 'zod'
import { hasBody, isWrite, partsOf, pathFieldsOf, type Contract, type Route } from '../protocol/contract.ts'
import { healthSchema } from '../protocol/health.ts'
import { OPERATION_NAMES, OPERATIONS } from '../protocol/operations.ts'
import { problemSchema } from '../protocol/problem.ts'
import { sessionInput, sessionOutput } from '../protocol/session.ts'
import { uploadSchema } from '../protocol/uploads.ts'
import { VERSION } from '../protocol/version.ts'
import { lineBatch, lineFrames, linesPath, lineWait, openedLine, syncQuery } from '../protocol/polling.ts'

type Content = NonNullable<NonNullable<RouteConfig['request']>['body']>['content']

const json = (schema: z.ZodType): Content => ({ 'application/json': { schema } })
const files = (types: string[]): Content =>
  Object.fromEntries(types.map((type) => [type, { schema: { type: 'string', format: 'binary' } }]))
const ok = (content: Content): RouteConfig['responses'] => ({ 200: { description: 'Done', content } })

const LINES = linesPath('{board}')

const agentHeader = z.object({
  'X-Agent-Name': z.string().optional().describe('Names the calling agent, in local mode'),
})
const writeHeaders = agentHeader.extend({
  'Idempotency-Key': z.string().optional().describe('A repeat with the same key gets the first reply'),
})
const paramsOf = (path: string): z.ZodObject =>
  z.object(Object.fromEntries([...path.matchAll(/{(\w+)}/g)].map(([, name]) => [name, z.string()])))

/** Without the fields that go in the path. */
const inputOf = (contract: Contract): z.ZodObject =>
  z.strictObject(
    Object.fromEntries(
      Object.entries(contract.input.shape).filter(([name]) => !pathFieldsOf(contract).includes(name)),
    ),
  )

const routeOf = (operationId: string, contract: Contract): RouteConfig => ({
  operationId,
  description: contract.description,
  method: contract.method.toLowerCase() as RouteConfig['method'],
  path: contract.path,
  request: {
    headers: isWrite(contract) ? writeHeaders : agentHeader,
    ...(hasBody(contract) ? { body: { content: json(inputOf(contract)) } } : { query: inputOf(contract) }),
    ...(contract.consumes && { body: { content: files(contract.consumes) } }),
  },
  responses: ok(contract.produces ? files(contract.produces) : json(contract.output)),
})

const otherRoute = (
  operationId: string,
  route: Route,
  description: string,
  reply: Content | undefined,
  request?: RouteConfig['request'],
): RouteConfig => ({
  ...{ operationId, description, request, path: partsOf(route).path },
  method: partsOf(route).method.toLowerCase() as RouteConfig['method'],
  responses: reply ? ok(reply) : { 101: { description: 'A WebSocket' } },
})

const body = (content: Content): RouteConfig['request'] => ({ body: { content } })
const MEDIA = ['image/*', 'video/*']
const BYTES = ['application/octet-stream']
const UPLOADS = '/api/boards/{board}/uploads'
const SESSION = json(sessionOutput)
const LINE = json(openedLine)

/** The routes that carry a cookie, bytes or a socket, and so are not operations. */
const OTHER_ROUTES = [
  otherRoute(
    'signIn',
    'POST /api/session',
    'Sign in as a person, by setting a cookie.',
    SESSION,
    body(json(sessionInput)),
  ),
  otherRoute('getSession', 'GET /api/session', 'Say whom the cookie stands for.', SESSION),
  otherRoute('signOut', 'DELETE /api/session', 'End the session and close its sockets.', json(z.object({}))),
  otherRoute(
    'upload',
    `POST ${UPLOADS}`,
    'Store an image or a video. A shape can then show its `src`.',
    json(uploadSchema),
    body(files(MEDIA)),
  ),
  otherRoute(
    'uploadFile',
    `POST ${UPLOADS}/files`,
    "Store any bytes, such as a card's long text or its capture.",
    json(z.object({ id: z.string() })),
    body(files(BYTES)),
  ),
  otherRoute(
    'download',
    `GET ${UPLOADS}/{id}`,
    'Fetch an upload, or a `Range` of its bytes.',
    files([...MEDIA, ...BYTES]),
  ),
  otherRoute('sync', 'GET /api/boards/{board}/sync', "Join a board by tldraw's sync protocol.", undefined, {
    query: syncQuery,
  }),
  otherRoute(
    'openLine',
    `POST ${LINES}`,
    'Join a board by long polling, where no WebSocket gets through. A line stands for the socket.',
    LINE,
    body(json(syncQuery)),
  ),
  otherRoute('pollLine', `GET ${LINES}/{line}`, "Wait for a line's next messages.", json(lineBatch), {
    query: lineWait,
  }),
  otherRoute(
    'sendOnLine',
    `POST ${LINES}/{line}`,
    'Send on a line, one request at a time.',
    LINE,
    body(json(lineFrames)),
  ),
  otherRoute('closeLine', `DELETE ${LINES}/{line}`, 'End a line.', LINE),
  otherRoute(
    'schema',
    'GET /api/schema',
    "tldraw's serialised schema, which a sync client sends when it connects.",
    json(z.looseObject({ schemaVersion: z.number() })),
  ),
  otherRoute('health', 'GET /health', 'Whether the server is up.', json(healthSchema)),
]

export function openApiDocument(): object {
  const api = new OpenAPIHono()
  for (const route of [...OPERATION_NAMES.map((name) => routeOf(name, OPERATIONS[name])), ...OTHER_ROUTES]) {
    api.openAPIRegistry.registerPath({
      ...route,
      request: { ...route.request, params: paramsOf(route.path) },
      responses: {
        ...route.responses,
        default: {
          description: 'Refused',
          content: { 'application/problem+json': { schema: problemSchema } },
        },
      },
    })
  }
  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' })
  // Local mode needs none.
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    security: [{ token: [] }, {}],
    info: { title: 'Drawroom', version: VERSION },
  })
}
