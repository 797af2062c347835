import type { ForeignPage, Omissions } from '../foreign-drawing.ts'
import { cellsIn, type Cell } from './cells.ts'
import { connectorOf } from './edges.ts'
import { pagesIn } from './unpack.ts'
import { itemsIn } from './vertices.ts'

/** `file` is XML, an SVG that holds it, or the bytes of such a PNG. */
export async function readDrawio(file: string | Uint8Array, omissions: Omissions): Promise<ForeignPage[]> {
  return (await pagesIn(file)).map(({ name, model }) => {
    const { cells, hidden } = cellsIn(model, name)
    omissions.add('hidden cell', 'left out', hidden)
    omissions.add(
      'link',
      'to a page or an action left out',
      cells.filter(({ link }) => link?.startsWith('data:')).length,
    )
    const isMarked = ({ style }: Cell): boolean =>
      !/^(none|general|abstract|undefined)$/.test(String(style.symbol ?? style.taskMarker))
    omissions.add('BPMN marker', 'left out', cells.filter(isMarked).length)
    const items = itemsIn(cells, omissions)
    const [cellsById, itemsById] = [
      new Map(cells.map((cell) => [cell.id, cell])),
      new Map(items.map((item) => [item.id, item])),
    ]
    const connectors = cells
      .filter(({ kind }) => kind === 'edge')
      .map((edge) => connectorOf(edge, cellsById, itemsById))
    // draw.io's own name for a page that nobody named.
    return { name: name === 'Page-1' ? '' : name, items, connectors }
  })
}
