import { signIn } from '../../cli/caller.ts'
import * as exported from '../../cli/client.ts'
import { createProgram } from '../../cli/program.ts'
import { type Client, createClient } from '../../protocol/client.ts'

/** What a release is held to. */

const objectOf = (fields) => ({
  properties: Object.fromEntries(fields.map(({ name, schema = {} }) => [name, schema])),
  required: fields.filter(({ required }) => required).map(({ name }) => name),
})

/** By name, what each route, tool, command and export takes and gives, as JSON Schema. */
export async function surfaceAt(origin: string) {
  const { paths } = await (await fetch(`${origin}/api/openapi.json`)).json()
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })
  const listed = await (await fetch(`${origin}/mcp`, { method: 'POST', headers, body })).text()
  const { tools } = JSON.parse(/{.*}/.exec(listed)[0]).result
  const jsonOf = (part) => part?.content?.['application/json']?.schema
  // `draw` also takes the fields that its definition leaves to `help`. test/shapes/forms.test.ts sends them through it.
  const { properties } = jsonOf(paths['/api/boards/{board}/draw'].post.requestBody)
  const withUnlisted = (name, schema) => {
    const unbounded = (full) =>
      JSON.parse(JSON.stringify(full, (key, value) => (/^(min|max)/.test(key) ? undefined : value)))
    for (const list of name === 'draw' ? ['shapes', 'arrows'] : []) {
      const { items } = schema.properties[list]
      items.properties = { ...unbounded(properties[list].items.properties), ...items.properties }
    }
    return schema
  }
  const program = createProgram()
  return Object.fromEntries([
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { operationId, parameters = [], requestBody, responses }]) => [
        `${operationId}: ${method} ${path}`,
        {
          takes: objectOf([...parameters, { name: 'body', schema: jsonOf(requestBody) }]),
          gives: jsonOf(responses[200]),
        },
      ]),
    ),
    ...tools.map(({ name, inputSchema }) => [`tool ${name}`, { takes: withUnlisted(name, inputSchema) }]),
    ...[program, ...program.commands].map((command) => [
      `command ${command.name()}`,
      {
        takes: objectOf([
          ...command.registeredArguments.map(({ required, argChoices }, i) => ({
            name: i,
            required,
            schema: { enum: argChoices },
          })),
          ...command.options.flatMap(({ long, short, mandatory }) => [
            { name: long, required: mandatory },
            ...(short ? [{ name: short }] : []),
          ]),
        ]),
      },
    ]),
    ...Object.keys(exported).map((name) => [`export ${name}`, { takes: {} }]),
  ])
}

export const ownerAt = async (origin: string): Promise<Client> =>
  createClient(origin, await signIn(origin, 'Pat'))

/** All that a data folder's board holds, but for what changes with the date. */
export async function contentsAt(origin: string) {
  const call = await ownerAt(origin)
  const board = 'Kept'
  const reads = [
    'shapes',
    'listMessages',
    'listTasks',
    'listAsks',
    'listPins',
    'listSnapshots',
    'listTours',
    'listAreas',
    'listRelations',
  ]
  const contents = {
    ...Object.fromEntries(await Promise.all(reads.map(async (name) => [name, await call(name, { board })]))),
    records: JSON.parse(await (await call('export', { board, format: 'tldr' })).text()).records,
    card: await call('getCard', { board, id: 'long' }),
    fairies: (await call('listFairies', { board })).fairies.map(({ name, personality }) => ({
      name,
      personality,
    })),
    folders: (await call('browse', {})).folders.map(({ name }) => name),
    found: (await call('search', { q: 'gateway' })).results.map(({ shape, text }) => ({ shape, text })),
  }
  return JSON.parse(JSON.stringify(contents).replaceAll(origin, ''))
}
