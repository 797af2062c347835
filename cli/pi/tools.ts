import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import type { ToolDefinition } from '@earendil-works/pi-coding-agent'
import type { CallToolResult } from '@modelcontextprotocol/client'
import { z } from 'zod'
import type { JsonSchema } from '../../protocol/json-schema.ts'
import { TOOL_DEFINITIONS } from '../../protocol/tools.ts'
import { words } from '../../protocol/wording.ts'
import { connect } from '../connection.ts'
import { boardToChange } from '../current-board.ts'
import { withReferenceFields } from '../sources/references.ts'
import type { Session } from './session.ts'
import { formatOf } from '../formats.ts'

type Arguments = Record<string, unknown>

const BOARD = { type: 'string', description: "Id or exact title; default the session's" }

/** The board that a call names, or else the session's, or else the project's current one. */
const boardFor = async (session: Session, { board }: Arguments): Promise<string> =>
  String(board || session.board?.id || (await boardToChange(await connect(session.options))))

/** Turns enums into descriptions, since Pi would refuse a wrong value that the server can repair. */
const lenient = ({ enum: choices, properties, items, ...rest }: JsonSchema): JsonSchema => ({
  ...rest,
  ...(choices && { description: words(rest.description, `One of: ${choices.join(', ')}`) }),
  ...(items && { items: lenient(items) }),
  ...(properties && {
    properties: Object.fromEntries(
      Object.entries(properties).map(([name, schema]) => [name, lenient(schema)]),
    ),
  }),
})

/** The MCP tools, with `board` made optional. The board that one works on becomes the session's. */
const served = (session: () => Session): ToolDefinition[] =>
  TOOL_DEFINITIONS.map(({ name, description, inputSchema }) => {
    const { properties, required = [] } = lenient(
      name === 'draw' ? withReferenceFields(inputSchema) : inputSchema,
    )
    const needsBoard = required.includes('board')
    return {
      name: `drawroom_${name}`,
      label: `Drawroom ${name}`,
      description,
      parameters: {
        type: 'object',
        properties: { ...properties, ...(needsBoard && { board: BOARD }) },
        required: required.filter((field) => field !== 'board'),
      },
      async execute(id, given, signal = new AbortController().signal) {
        const args = { ...(given as Arguments) }
        if (needsBoard) args.board = await boardFor(session(), args)
        if (name === 'call') args.board ||= session().board?.id
        const request = {
          jsonrpc: '2.0',
          id,
          method: 'tools/call',
          params: { name, arguments: args },
        } as const
        const response = await session().relay(request, AbortSignal.any([signal]))
        if ('error' in response) throw new Error(response.error.message)
        const { content, isError } = response.result as CallToolResult
        if (needsBoard && !isError && (name === 'draw' || !session().board))
          await session().open(String(args.board))
        const parts = content.filter((part) => part.type === 'text' || part.type === 'image')
        return { content: parts, isError, details: undefined }
      },
    }
  })

const exportInput = z.object({
  path: z.string(),
  ids: z.array(z.string()).optional(),
  page: z.string().optional(),
})

/** Over MCP an export is a URL. Pi runs on the user's machine, so this tool writes a file. */
const exporting = (session: () => Session): ToolDefinition => ({
  name: 'drawroom_export',
  label: 'Drawroom export',
  description: 'Save a board as a file. The ending chooses: .png, .svg, .tldr, .mmd or .html.',
  parameters: {
    type: 'object',
    properties: {
      board: BOARD,
      path: { type: 'string' },
      ids: { type: 'array', items: { type: 'string' } },
      page: { type: 'string' },
    },
    required: ['path'],
  },
  async execute(_id, given, _signal, _onUpdate, { cwd }) {
    const { path, ...subject } = exportInput.parse(given)
    const format = formatOf(path)
    if (!format) throw new Error('The path must end in .png, .svg, .tldr, .mmd or .html.')
    const file = await session().call('export', {
      board: await boardFor(session(), given as Arguments),
      format,
      ...subject,
    })
    // Some models keep Pi's @ prefix on a file's path.
    const target = resolve(cwd, path.replace(/^@/, ''))
    await mkdir(dirname(target), { recursive: true })
    await writeFile(target, await file.bytes())
    return { content: [{ type: 'text', text: `Wrote ${path}` }], details: undefined }
  },
})

export const toolsOf = (session: () => Session): ToolDefinition[] => [...served(session), exporting(session)]
