import { count, some } from '../../protocol/wording.ts'
import type { CardBlock } from '../blocks.ts'
import { widthForTables } from '../fit-tables.ts'
import type { Kind } from '../kind.ts'
import { FIELDS } from './catalog.ts'
import { blocksOfPart } from './part-blocks.ts'
import { specOf, type Tree, treeOf } from './spec.ts'

const flatten = (tree: Tree): Tree[] => [
  tree,
  ...[...tree.header, ...tree.children, ...tree.footer].flatMap(flatten),
]
const blocksOf = (tree: Tree): CardBlock[] =>
  blocksOfPart(
    tree,
    tree.children.map(blocksOf),
    tree.header.flatMap(blocksOf),
    tree.footer.flatMap(blocksOf),
  )

export const kind: Kind = {
  read({ text }) {
    const spec = specOf(text)
    const parts = treeOf(spec, spec.state!, true).flatMap(flatten)
    const fields = parts.filter(({ type }) => FIELDS[type]).length
    const labels = parts.flatMap(({ props }) => ('label' in props && props.label ? props.label : []))
    return {
      summary: `${fields > 0 ? `form with ${count(fields, 'field')}` : 'dashboard'}${labels.length > 0 ? `: ${some(labels, 6)}` : ''}`,
      leastW: widthForTables(treeOf(spec, spec.state!).flatMap(blocksOf)),
    }
  },
  blocks({ text }) {
    const spec = specOf(text)
    return treeOf(spec, spec.state!).flatMap(blocksOf)
  },
}
