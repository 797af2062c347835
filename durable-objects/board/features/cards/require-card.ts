import { type CardShape, isCard } from '../../../../cards/record.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote, words } from '../../../../protocol/wording.ts'
import type { CardsDeps } from './deps.ts'

export interface Found {
  name: string
  shape: CardShape
}

export function requireCard(
  { shapes, records }: CardsDeps,
  name: string,
  ...types: readonly string[]
): Found {
  const id = shapes.idOf(name)
  const shape = id && records.get(id)
  if (!shape)
    throw new Problem('not_found', `no card has the id ${quote(name)}. \`scene\` lists the ids.`, 'id')
  if (!isCard(shape) || (types.length > 0 && !types.includes(shape.type)))
    throw new Problem('bad_input', `${quote(name)} is not a ${words(types.join(' or '), 'card')}.`, 'id')
  return { name: shapes.nameOf(shape.id), shape }
}
