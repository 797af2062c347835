import { pathOf } from '../../protocol/client.ts'
import { type Contract, hasBody, pathFieldsOf } from '../../protocol/contract.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { type OperationName, OPERATIONS, SECTIONS } from '../../protocol/operations.ts'
import { PROBLEMS } from '../../protocol/problem.ts'
import { fieldsOf, tableOf } from './fields.ts'

function curlOf(name: OperationName): string {
  const contract: Contract = OPERATIONS[name]
  const { example: input = {}, exampleFile, agentOnly } = contract
  const path = pathOf(name, { ...input, board: '$BOARD' }).replaceAll('%24', '$')
  const fields = Object.entries(input).filter(([field]) => !pathFieldsOf(contract).includes(field))
  const body =
    hasBody(contract) &&
    fields.length > 0 &&
    `-d '${JSON.stringify(Object.fromEntries(fields)).replace(/\$[A-Z_]+/g, `'"$&"'`)}'`
  const impliedMethod = body ? 'POST' : 'GET'
  return [
    'curl',
    agentOnly ? '-H "Authorization: Bearer $TOKEN"' : '-b cookies.txt',
    contract.method !== impliedMethod && `-X ${contract.method}`,
    `"$URL${path}"`,
    exampleFile && (contract.consumes ? `--data-binary @${exampleFile}` : `-o ${exampleFile}`),
    body,
  ]
    .filter(Boolean)
    .join(' ')
}

function rowOf(name: OperationName): string[] {
  const contract: Contract = OPERATIONS[name]
  const needs = [
    contract.role,
    contract.personOnly && 'person',
    contract.agentOnly && 'an agent',
    contract.allBoards && 'all boards',
    contract.directsAgents && 'agents',
    contract.notForViewLinks && 'no view link',
    contract.readsComments && 'a link to comment or edit',
    contract.refusedIf && `not ${contract.refusedIf}`,
  ]
  const fields = fieldsOf(jsonSchemaOf(contract.input), pathFieldsOf(contract))
  return [
    `\`${name}\`<br>\`${contract.method} ${contract.path.replace('/api/boards/{board}/', '…/')}\``,
    needs.filter(Boolean).join(', '),
    [contract.description, fields].filter(Boolean).join('<br>'),
  ]
}

function sectionOf([title, contracts]: [string, object]): string[] {
  const names = Object.keys(contracts) as OperationName[]
  return [
    `## ${title}`,
    tableOf(['Operation', 'Needs', 'Purpose and fields'], names.map(rowOf)),
    ['```sh', ...names.map(curlOf), '```'].join('\n'),
  ]
}

/** The generated part of docs/rest.md. */
export const restReference = (): string =>
  [
    ...Object.entries(SECTIONS).flatMap(sectionOf),
    '## Error codes',
    tableOf(
      ['`code`', 'Status', 'Title'],
      Object.entries(PROBLEMS).map(([code, [status, title]]) => [`\`${code}\``, String(status), title]),
    ),
  ].join('\n\n')
