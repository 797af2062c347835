import { type Contract, takesBoard } from '../../protocol/contract.ts'
import { jsonSchemaOf } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import {
  type Input,
  isOperationName,
  OPERATION_NAMES,
  OPERATIONS,
  type OperationName,
  type Output,
} from '../../protocol/operations.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import type { Call } from './call.ts'
import TIPS from './tips.txt'

const listOf = (names: OperationName[]): string[] =>
  names.map((name) => `- ${name}: ${OPERATIONS[name].description.split(/(?<=\.) /)[0]}`)

export function help(_call: Call, { topic = '' }: Input<'help'>): Output<'help'> {
  const word = topic.trim()
  if (isOperationName(word)) return { text: describe(word) }
  if (word === 'limits')
    return {
      text: Object.entries(LIMITS)
        .map(([name, limit]) => `${name}: ${limit}`)
        .join('\n'),
    }
  const isGeneral = ['', 'tips', 'operations', 'call'].includes(word)
  const miss = isGeneral
    ? []
    : [`No operation is called ${quote(word)}.${didYouMean(word, OPERATION_NAMES)}`, '']
  return {
    text: [
      ...miss,
      TIPS.trim(),
      '',
      'Operations (`help` with one as `topic` gives its schema; `call` runs it):',
      ...listOf(OPERATION_NAMES),
    ].join('\n'),
  }
}

function describe(name: OperationName): string {
  const contract: Contract = OPERATIONS[name]
  return [
    `${name}: ${contract.description}`,
    `REST: ${contract.method} ${contract.path}`,
    ...(takesBoard(contract) ? ['It takes `board`: an id or an exact title.'] : []),
    `Input: ${JSON.stringify({ ...jsonSchemaOf(contract.input), $schema: undefined })}`,
    ...(name === 'draw' ? ['', TIPS.trim()] : []),
  ].join('\n')
}
