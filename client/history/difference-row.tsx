import type { ReactNode } from 'react'
import type { Difference, Tally } from '../../protocol/operations/history.ts'
import { count } from '../../protocol/wording.ts'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { WithShapeNames } from '../panel/shape-names.ts'

/** `Made 3 shapes, removed 1` */
export function tallyText({ made, changed, removed }: Tally): string {
  const parts = Object.entries({ made, changed, removed }).filter(([, n]) => n > 0)
  return parts
    .map(([fate, n], i) => `${fate} ${i === 0 ? count(n, 'shape') : n}`)
    .join(', ')
    .replace(/^./, (first) => first.toUpperCase())
}

/** One shape, before and after. `children` is what can be done about it. */
export function DifferenceRow({ shape, children }: { shape: Difference; children?: ReactNode }): ReactNode {
  const { id, record, fate, summary } = shape
  return (
    <li className="difference">
      <ShapeChips shapes={[{ id, record }]} />
      <p className="quiet">
        <WithShapeNames text={fate === 'changed' ? summary : `${fate} ${summary}`} />
      </p>
      {children}
    </li>
  )
}
