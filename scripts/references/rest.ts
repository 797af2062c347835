import { pathOf } from '../../protocol/client.ts'
import { type Contract, hasBody, pathFieldsOf } from '../../protocol/contract.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { OPERATIONS, type OperationName } from '../../protocol/operations.ts'
import { PROBLEMS } from '../../protocol/problem.ts'
import { fieldTableOf, outlineOf, tableOf } from './fields.ts'

interface Example {
  input?: Record<string, unknown>
  /** More arguments for curl. */
  extra?: string
}

/** In the order that the page has them, in which they also run one after another. */
const EXAMPLES: Record<OperationName, Example> = {
  createBoard: { input: { title: 'Checkout' } },
  listBoards: {},
  getBoard: {},
  renameBoard: { input: { title: 'Checkout flow' } },
  draw: {
    input: {
      shapes: [
        { id: 'web', text: 'Web' },
        { id: 'api', text: 'API' },
      ],
      arrows: [{ from: 'web', to: 'api' }],
    },
  },
  exec: { input: { code: 'return editor.getCurrentPageShapes().length' } },
  scene: { input: { query: 'API' } },
  shapes: {},
  changes: { input: { since: 0 } },
  look: { extra: '-o board.png' },
  export: { input: { format: 'tldr' }, extra: '-o board.tldr' },
  import: { input: { name: 'board.tldr' }, extra: '--data-binary @board.tldr' },
  duplicateBoard: {},
  help: { input: { topic: 'rotate' } },
  createLink: { input: { role: 'viewer', expiresIn: 86_400 } },
  listLinks: {},
  revokeLink: { input: { id: '$LINK_ID' } },
  createToken: { input: { name: 'Nightly job', role: 'editor' } },
  listTokens: {},
  revokeToken: { input: { id: '$TOKEN_ID' } },
  deleteBoard: {},
}

function curlOf(name: OperationName, contract: Contract): string {
  const { input, extra } = EXAMPLES[name]
  const path = pathOf(name, { ...input, board: '$BOARD' }).replaceAll('%24', '$')
  const body = hasBody(contract) && input && `\\\n  -d '${JSON.stringify(input)}'`
  const method = contract.method !== 'GET' && `-X ${contract.method}`
  return ['curl -b cookies.txt', method, `"$URL${path}"`, extra, body].filter(Boolean).join(' ')
}

function sectionOf(name: OperationName): string {
  const contract: Contract = OPERATIONS[name]
  const input = jsonSchemaOf(contract.input)
  const inPath = pathFieldsOf(contract)
  const properties = Object.fromEntries(
    Object.entries(input.properties ?? {}).filter(([field]) => !inPath.includes(field)),
  )
  const needs = [`the role ${contract.role}`, contract.allBoards && 'access to all boards'].filter(Boolean)
  return [
    `### ${name}`,
    `\`${contract.method} ${contract.path}\``,
    `${contract.description} It needs ${needs.join(' and ')}.`,
    fieldTableOf({ ...input, properties }),
    `Reply: ${contract.produces ? 'the file' : `\`${outlineOf(jsonSchemaOf(contract.output))}\``}`,
    `\`\`\`sh\n${curlOf(name, contract)}\n\`\`\``,
  ].join('\n\n')
}

/** The generated part of docs/rest.md. */
export const restReference = (): string =>
  [
    '## Operations',
    ...(Object.keys(EXAMPLES) as OperationName[]).map(sectionOf),
    '## Error codes',
    tableOf(
      ['`code`', 'Status', 'Title'],
      Object.entries(PROBLEMS).map(([code, [status, title]]) => [`\`${code}\``, String(status), title]),
    ),
  ].join('\n\n')
