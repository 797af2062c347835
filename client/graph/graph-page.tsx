import { namesOf } from '../../protocol/lists.ts'
import './graph.css'
import { type ReactNode, useRef, useState } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { LIMITS } from '../../protocol/limits.ts'
import { isProblem } from '../../protocol/problem.ts'
import { LibraryShell } from '../library/library-shell.tsx'
import { LoadFailed, Notice } from '../library/notices.tsx'
import { ZoomableLayout } from '../library/zoomable-layout.tsx'
import { useUrlParam } from '../library/use-url-param.ts'
import { useLibrary } from '../library/use-library.ts'
import { Checkbox } from '../ui/form.tsx'
import { AllBoardsLink } from '../ui/message.tsx'
import { nameOf, PlaceLink } from '../ui/place-link.tsx'
import { GraphView } from './graph-view.tsx'

const HOW_TO_LINK = 'Write [[Board]] or [[Board#Card]] in a note or a document.'

const Legend = (): ReactNode => (
  <span className="quiet graph-legend">
    <span data-kind="board">Board</span>
    <span data-kind="card">Card or shape</span>
    <span data-changed>Source changed</span>
  </span>
)

function Graph(): ReactNode {
  const [focus, setFocus] = useUrlParam('focus')
  const [depth, setDepth] = useState(2)
  const [kind, setKind] = useState('')
  const [cards, setCards] = useState(true)
  const [chosen, setChosen] = useState<string>()
  const [view, setView] = useState<HTMLElement | null>(null)
  const heading = useRef<HTMLHeadingElement>(null)
  const asked = { focus: focus || undefined, depth, cards, kinds: kind ? [kind] : [] }
  const query = useLibrary('graph', { ...asked, budget: 50 })
  const kinds = useLibrary('listKinds', {}).data?.kinds ?? []
  const graph = query.isPlaceholderData ? undefined : query.data
  const [node, focused] = [chosen, focus].map((id) => graph?.nodes.find((each) => each.id === id))
  function refocus(id: string): void {
    setFocus(id)
    setChosen(undefined)
    // The button that was pressed is about to go.
    heading.current?.focus()
  }

  const tools = (
    <>
      <h1 ref={heading} tabIndex={-1}>
        Graph{focused && `: ${nameOf(focused)}`}
      </h1>
      {focus && (
        <>
          <button className="button small outlined" onClick={() => refocus('')}>
            Whole library
          </button>
          <select aria-label="Depth" value={depth} onChange={({ target }) => setDepth(Number(target.value))}>
            <SelectOptions of={[1, 2, 3, 4, 5, 6].map((links) => [links, `Depth ${links}`])} />
          </select>
        </>
      )}
      <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
        <option value="">All links</option>
        <SelectOptions of={namesOf(kinds)} />
      </select>
      <Checkbox label="Cards" checked={cards} onChange={({ target }) => setCards(target.checked)} />
      {graph?.more && <span className="quiet">It shows {LIMITS.graphNodes} at most. Focus on one.</span>}
      {!!graph?.nodes.length &&
        (graph.edges.length > 0 ? (
          <Legend />
        ) : (
          <span className="quiet">
            {kind ? 'No link here is of this kind.' : `No links here. ${HOW_TO_LINK}`}
          </span>
        ))}
    </>
  )
  function content(): ReactNode {
    if (focus && isProblem(query.error, 'not_found'))
      return (
        <Notice
          icon="question-mark"
          title="Not in the graph"
          detail="That board or card may have been deleted, or be in the trash."
        />
      )
    if (!graph && query.isError) return <LoadFailed what="The graph" error={query.error} />
    if (graph?.nodes.length === 0)
      return (
        <Notice
          icon="link"
          title="Nothing is linked yet"
          detail={`The graph shows how boards are linked. ${HOW_TO_LINK}`}
        >
          <AllBoardsLink />
        </Notice>
      )
    return (
      <div ref={setView} className="plate space-view">
        {graph && view && (
          <GraphView
            key={JSON.stringify(asked)}
            query={JSON.stringify(asked)}
            {...{ graph, view, focus }}
            chosen={node?.id}
            onChoose={setChosen}
          />
        )}
        {node && (
          <div className="space-bar graph-chosen">
            <PlaceLink place={node} />
            {node !== focused && (
              <button className="button small outlined" onClick={() => refocus(node.id)}>
                Focus here
              </button>
            )}
          </div>
        )}
      </div>
    )
  }
  return <ZoomableLayout tools={tools}>{content()}</ZoomableLayout>
}

export const GraphPage = (): ReactNode => (
  <LibraryShell view="Graph">
    <Graph />
  </LibraryShell>
)
