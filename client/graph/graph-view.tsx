import { type ReactNode, useState } from 'react'
import { Vec } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { clip } from '../../protocol/wording.ts'
import { ZoomBar } from '../library/zoomable-layout.tsx'
import { nameOf } from '../ui/place-link.tsx'
import { layOut } from './layout.ts'
import { useCamera } from './use-camera.ts'

interface Props {
  graph: Output<'graph'>
  /** The element that it fills, whose shape the layout follows. */
  view: HTMLElement
  focus: string
  chosen: string | undefined
  onChoose(id: string | undefined): void
}

/** With more edges than this, only those of the chosen node say their kinds. */
const ALL_LABELLED = 8
const RADIUS = { board: 13, card: 7 }
const LINE_HEIGHT = 16

const pairOf = ({ from, to }: { from: string; to: string }): string => [from, to].toSorted().join(' ')

export function GraphView({ graph, view, focus, chosen, onChoose }: Props): ReactNode {
  const [laid, setLaid] = useState(() => ({
    graph,
    spots: layOut(graph, new Map(), view.getBoundingClientRect()),
  }))
  const spots = laid.graph === graph ? laid.spots : layOut(graph, laid.spots, view.getBoundingClientRect())
  if (laid.graph !== graph) setLaid({ graph, spots })
  const camera = useCamera(view, spots, spots.get(focus))
  /** Choosing a board highlights its cards too. */
  const isOfChosen = (id: string): boolean => id === chosen || id.startsWith(`${chosen}#`)
  const radiusOf = (id: string): number => (id.includes('#') ? RADIUS.card : RADIUS.board)
  function line(from: string, to: string): { x1: number; y1: number; x2: number; y2: number } {
    const [a, b] = [spots.get(from)!, spots.get(to)!]
    const end = Vec.Nudge(b, a, radiusOf(to) + 3)
    return { x1: a.x, y1: a.y, x2: end.x, y2: end.y }
  }
  // Edges between the same two nodes lie on one line, so their kinds go one above the other.
  const byPair = Map.groupBy(graph.edges, pairOf)
  return (
    <>
      <svg
        className="graph"
        role="group"
        aria-label="Boards and cards"
        onClick={({ target, currentTarget }) => target === currentTarget && onChoose(undefined)}
        onKeyDown={({ key }) => key === 'Escape' && onChoose(undefined)}
      >
        <marker
          id="head"
          viewBox="0 0 10 10"
          refX="9"
          refY="5"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path d="M0 0L10 5L0 10z" />
        </marker>
        <g transform={camera.transform.toString()}>
          {graph.nodes.map(
            ({ id, board, shape }) =>
              shape && spots.has(board) && <line key={id} className="graph-holds" {...line(id, board)} />,
          )}
          {graph.edges.map((edge) => {
            const { from, to, kind, reason, changed } = edge
            const ends = line(from, to)
            const stack = byPair.get(pairOf(edge))!
            const row = stack.indexOf(edge) - (stack.length - 1) / 2
            const isChosen = isOfChosen(from) || isOfChosen(to)
            return (
              <g
                key={`${from} ${to} ${kind}`}
                className="graph-edge"
                data-changed={changed || undefined}
                opacity={chosen && !isChosen ? 0.3 : 1}
              >
                <title>{[kind, reason].filter(Boolean).join(': ')}</title>
                <line {...ends} markerEnd="url(#head)" />
                <text x={(ends.x1 + ends.x2) / 2} y={(ends.y1 + ends.y2) / 2 + 4 + row * LINE_HEIGHT}>
                  {(chosen ? isChosen : graph.edges.length <= ALL_LABELLED) &&
                    [kind, changed && 'changed'].filter(Boolean).join(', ')}
                </text>
              </g>
            )
          })}
          {graph.nodes.map((node) => (
            <g
              key={node.id}
              className="graph-node"
              data-kind={node.shape ? 'card' : 'board'}
              transform={`translate(${spots.get(node.id)!.x} ${spots.get(node.id)!.y})`}
              role="button"
              tabIndex={0}
              aria-label={nameOf(node)}
              aria-pressed={node.id === chosen}
              onFocus={({ target }) => target.matches(':focus-visible') && camera.reveal(spots.get(node.id)!)}
              onClick={() => onChoose(node.id)}
              onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && onChoose(node.id)}
            >
              <title>{nameOf(node)}</title>
              <circle r={radiusOf(node.id)} />
              <text y={radiusOf(node.id) + 15}>
                {clip(node.shape ? node.label || node.shape : node.title, 22)}
              </text>
            </g>
          ))}
        </g>
      </svg>
      <ZoomBar onZoom={camera.zoomBy} onFit={camera.fit} />
    </>
  )
}
