import { type ReactNode, useMemo, useState } from 'react'
import { Vec } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { ZoomBar } from '../library/zoomable-layout.tsx'
import { nameOf } from '../ui/place-link.tsx'
import { BASELINE, edgeLabel, measureIn, nodeLabel, placeEdgeLabels, radiusOf } from './labels.ts'
import { layOut } from './layout.ts'
import { useCamera } from './use-camera.ts'

interface Props {
  graph: Output<'graph'>
  /** The element that it fills, whose shape the layout follows. */
  view: HTMLElement
  /** What was asked for. Each query has a camera of its own. */
  query: string
  focus: string
  chosen: string | undefined
  onChoose(id: string | undefined): void
}

/** With more edges than this, only those of the chosen node say their kinds. */
const ALL_LABELLED = 8

/** Choosing a board chooses its cards too. */
const isOf = (chosen: string, { from, to }: { from: string; to: string }): boolean =>
  [from, to].some((id) => id === chosen || id.startsWith(`${chosen}#`))

export function GraphView({ graph, view, query, focus, chosen, onChoose }: Props): ReactNode {
  const [measure] = useState(() => measureIn(view))
  const [laid, setLaid] = useState(() => ({
    graph,
    spots: layOut(graph, new Map(), view.getBoundingClientRect(), measure),
  }))
  const spots =
    laid.graph === graph ? laid.spots : layOut(graph, laid.spots, view.getBoundingClientRect(), measure)
  if (laid.graph !== graph) setLaid({ graph, spots })
  const camera = useCamera(view, spots, spots.get(focus), `camera ${query}`)
  const labels = useMemo(() => {
    const { nodes, edges } = graph
    const labelled = edges.filter((edge) => (chosen ? isOf(chosen, edge) : edges.length <= ALL_LABELLED))
    return placeEdgeLabels(nodes, labelled, spots, measure)
  }, [graph, spots, chosen, measure])
  function line(from: string, to: string): { x1: number; y1: number; x2: number; y2: number } {
    const [a, b] = [spots.get(from)!, spots.get(to)!]
    const end = Vec.Nudge(b, a, radiusOf(to) + 3)
    return { x1: a.x, y1: a.y, x2: end.x, y2: end.y }
  }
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
            return (
              <g
                key={`${from} ${to} ${kind}`}
                className="graph-edge"
                data-changed={changed || undefined}
                opacity={chosen && !isOf(chosen, edge) ? 0.3 : 1}
              >
                <title>{[kind, reason].filter(Boolean).join(': ')}</title>
                <line {...line(from, to)} markerEnd="url(#head)" />
                {labels.has(edge) && (
                  <text x={labels.get(edge)!.x} y={labels.get(edge)!.y}>
                    {edgeLabel(edge)}
                  </text>
                )}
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
              <text y={radiusOf(node.id) + BASELINE}>{nodeLabel(node)}</text>
            </g>
          ))}
        </g>
      </svg>
      <ZoomBar onZoom={camera.zoomBy} onFit={camera.fit} />
    </>
  )
}
