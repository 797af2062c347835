import { type ReactNode, useEffect } from 'react'
import { Box, createShapeId, type Editor, type TLEventInfo, useEditor, useValue, Vec } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { reasonOf } from '../api.ts'
import { useLibrary } from '../library/use-library.ts'
import { PlaceLink } from '../ui/place-link.tsx'
import type { Region } from './layout.ts'

type Graph = Output<'graph'>

/** Screen pixels between an arrow and the tiles that it joins. */
const GAP = 4

/** Where the line from a box's centre to a point leaves the box. */
function edgeOf(box: Box, toward: Vec): Vec {
  const way = Vec.Sub(toward, box.center)
  return box.center.add(way.mul(Math.min(box.w / 2 / Math.abs(way.x), box.h / 2 / Math.abs(way.y))))
}

function Arrows({ edges, regions }: { edges: Graph['edges']; regions: Region[] }): ReactNode {
  const editor = useEditor()
  const arrows = useValue(
    'arrows',
    () => {
      function boxOf(board: string): Box | undefined {
        const region = regions.find(({ boards }) => boards.includes(board))
        const bounds = region && editor.getShapePageBounds(createShapeId(region.id))
        return (
          bounds && Box.FromPoints(bounds.corners.map((each) => editor.pageToViewport(each))).expandBy(GAP)
        )
      }
      return edges.flatMap(({ from, to, changed }) => {
        const [start, end] = [boxOf(from), boxOf(to)]
        if (!start || !end || start.collides(end)) return []
        const [a, b] = [edgeOf(start, end.center), edgeOf(end, start.center)]
        return { x1: a.x, y1: a.y, x2: b.x, y2: b.y, 'data-changed': changed || undefined }
      })
    },
    [editor, edges, regions],
  )
  return (
    <svg className="map-links" aria-hidden>
      <marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0L10 5L0 10z" />
      </marker>
      {arrows.map((arrow, i) => (
        <line key={i} {...arrow} markerEnd="url(#head)" />
      ))}
    </svg>
  )
}

function Links({ board, regions }: { board: NonNullable<Region['board']>; regions: Region[] }): ReactNode {
  const editor = useEditor()
  const { data, error } = useLibrary('graph', { focus: board.id, depth: 1, cards: false, budget: 50 })
  const placeOf = (id: string): Graph['nodes'][number] => data!.nodes.find((node) => node.id === id)!
  return (
    <>
      {data && <Arrows edges={data.edges} regions={regions} />}
      <section
        className="space-bar map-chosen"
        aria-label={`Links of ${board.title}`}
        onPointerDown={editor.markEventAsHandled}
        onPointerUp={editor.markEventAsHandled}
      >
        <h2>
          <PlaceLink place={{ ...board, board: board.id }} />
        </h2>
        {error && <p role="alert">{reasonOf(error)}</p>}
        {data?.edges.length === 0 && <p className="quiet">No links to or from other boards.</p>}
        {data?.edges.map(({ from, to, kind = 'links to', changed }) => (
          <p key={`${from} ${to} ${kind}`}>
            {from === board.id ? 'This board' : <PlaceLink place={placeOf(from)} />}
            <span className="quiet"> {kind} </span>
            {to === board.id ? 'this board' : <PlaceLink place={placeOf(to)} />}
            {changed && <span data-changed> · source changed</span>}
          </p>
        ))}
      </section>
    </>
  )
}

/** Someone who cannot move boards has the hand tool, which selects nothing by itself. */
function selectOnTap(editor: Editor): () => void {
  function onEvent({ name }: TLEventInfo): void {
    if (name !== 'pointer_up' || !editor.isIn('hand.pointing')) return
    const tile = editor.getShapeAtPoint(editor.inputs.getOriginPagePoint(), { hitInside: true })
    editor.setSelectedShapes(tile ? [tile] : [])
  }
  editor.on('before-event', onEvent)
  return () => void editor.off('before-event', onEvent)
}

/** The selected board's links: as arrows, and as a list, since their other ends may be out of view. */
export function ChosenLinks({ regions }: { regions: Region[] }): ReactNode {
  const editor = useEditor()
  useEffect(() => selectOnTap(editor), [editor])
  const selected = useValue('selected', () => editor.getOnlySelectedShapeId(), [editor])
  const board = regions.find(({ id }) => createShapeId(id) === selected)?.board
  return board && <Links key={board.id} board={board} regions={regions} />
}
