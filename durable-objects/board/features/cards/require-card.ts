import { type CardShape, isCard } from '../../../../cards/record.ts'
import type { CardType } from '../../../../protocol/cards.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { CardsDeps } from './deps.ts'

export interface Found {
  name: string
  shape: CardShape
}

export function requireCard({ shapes, records }: CardsDeps, name: string, type?: CardType): Found {
  const id = shapes.idOf(name)
  const shape = id && records.get(id)
  if (!shape)
    throw new Problem('not_found', `no card has the id ${quote(name)}. \`scene\` lists the ids.`, 'id')
  if (!isCard(shape) || (type && shape.type !== type))
    throw new Problem('bad_input', `${quote(name)} is not a${type ? ` ${type}` : ''} card.`, 'id')
  return { name: shapes.nameOf(shape.id), shape }
}
