import './links.css'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { type TLShapeId, useEditor, useValue } from 'tldraw'
import type { Relation } from '../../protocol/operations/relations.ts'
import { isLoneLink } from '../../protocol/wiki-links.ts'
import { call } from '../api.ts'
import { LEGIBLE_ZOOM, OnShape } from '../panel/on-shape.tsx'
import { openTab } from '../panel/open-tab.ts'
import { Thumbnail } from '../ui/thumbnail.tsx'
import { LinkChip } from './link-chip.tsx'
import { filter, useRelations } from './use-links.ts'

const MOST_CHIPS = 4

/** A box with only a link to a board in it shows that board. */
function BoardCard({ relation }: { relation: Relation }): ReactNode {
  const { board } = relation.to!
  const { data } = useQuery({
    queryKey: ['boards', 'card', board],
    queryFn: () => call('describeBoard', { board }),
  })
  return (
    <div className="board-link">
      <Thumbnail src={data?.thumbnail} />
      <LinkChip relation={relation} />
    </div>
  )
}

function Marks({ record, own }: { record: string; own: Relation[] }): ReactNode {
  const editor = useEditor()
  const look = useValue(
    'look',
    () => {
      const shape = editor.getShape(record as TLShapeId)
      if (!shape || editor.getZoomLevel() < LEGIBLE_ZOOM || editor.getEditingShapeId() === record)
        return 'none'
      return shape.type === 'geo' &&
        shape.props.h > 100 &&
        isLoneLink(editor.getShapeUtil(shape).getText(shape) ?? '')
        ? 'card'
        : 'chips'
    },
    [editor, record],
  )
  const scale = useValue('scale', () => Math.min(1, 1.2 * editor.getZoomLevel()), [editor])
  // An elbow's middle is not that of its bounds.
  const middle = useValue(
    'middle',
    () => {
      const shape = editor.getShape(record as TLShapeId)
      if (shape?.type !== 'arrow') return undefined
      const point = editor
        .getShapePageTransform(shape)
        .applyToPoint(editor.getShapeGeometry(shape).interpolateAlongEdge(0.5))
      const { x, y } = point.sub(editor.getShapePageBounds(shape)!.point).mul(editor.getZoomLevel())
      return { left: x, top: y + (editor.getShapeUtil(shape).getText(shape) ? 16 : -12) }
    },
    [editor, record],
  )
  const [first] = own as [Relation]
  const isCard = look === 'card' && first.by === 'text' && first.status === 'found' && !first.to!.shape
  const links = own.filter(({ by }) => by !== 'arrow').slice(Number(isCard))
  const flag = own.some(({ changed }) => changed) && (
    <button
      className="chip link-chip link-flag"
      onClick={() => (editor.select(record as TLShapeId), openTab.set('Links'))}
    >
      Source changed
    </button>
  )
  if (look === 'none') return null
  return (
    <OnShape record={record} className={middle ? 'link-mark of-arrow' : 'link-mark'} hasControls>
      {isCard && <BoardCard relation={first} />}
      <div className="chips" style={{ ...middle, scale }}>
        {first.by === 'arrow' && first.kind && <span className="chip link-chip">{first.kind}</span>}
        {flag}
        {links.slice(0, MOST_CHIPS).map((relation) => (
          <LinkChip key={relation.target} relation={relation} />
        ))}
        {links.length > MOST_CHIPS && <span className="chip link-chip">+{links.length - MOST_CHIPS}</span>}
      </div>
    </OnShape>
  )
}

/** Each shape's links, each arrow's kind, and what a changed source has flagged. */
export function LinkMarks(): ReactNode {
  const relations = useRelations().data?.relations
  const kind = useValue(filter)?.kind
  const shown = relations?.filter((relation) => !kind || relation.kind === kind) ?? []
  useEffect(() => {
    const records = relations?.flatMap((relation) => (relation.kind === kind ? relation.record : [])) ?? []
    if (kind) filter.set(records.length > 0 ? { kind, arrows: new Set(records) } : undefined)
  }, [relations, kind])
  return [...Map.groupBy(shown, ({ record }) => record)].map(([record, own]) => (
    <Marks key={record} record={record} own={own} />
  ))
}

export function FilterNote(): ReactNode {
  const kind = useValue(filter)?.kind
  return (
    kind && (
      <button className="notice button small" onClick={() => filter.set(undefined)}>
        Showing only “{kind}” arrows · Show all
      </button>
    )
  )
}
