import './history.css'
import { type ReactNode, useEffect, useMemo } from 'react'
import { useEditor, useValue } from 'tldraw'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { openTab } from '../panel/open-tab.ts'
import { refetchTopic, useBoardQuery } from '../panel/use-board-query.ts'
import { useAgents } from '../steering/use-agents.ts'
import { type Author, familyOf, spotlight } from './spotlight.ts'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import type { Tag } from '../panel/tag.ts'

/** More would hide the drawing, and slow each move of the camera. */
const MOST_MARKS = 150

/** The agent that last touched each shape. */
function useLastAuthors(): Map<string, string> {
  const { data } = useBoardQuery('authors', 'listAuthors')
  return useMemo(
    () => new Map(data?.authors.flatMap(({ name, records }) => records.map((id) => [id, name] as const))),
    [data],
  )
}

/** A tag with the last agent to change the hovered shape, or the one selected shape. */
export function useAuthorTag(): Tag[] {
  const editor = useEditor()
  const record = useValue(
    'named',
    () => editor.isIn('select.idle') && (editor.getHoveredShapeId() ?? editor.getOnlySelectedShapeId()),
    [editor],
  )
  const name = useLastAuthors().get(record || '')
  return record && name ? [{ record, kind: 'author', color: agentColorOf(name), text: `By ${name}` }] : []
}

/** While the History tab is open, each shape in view has a dot in its agent's colour. */
export function TouchMarks(): ReactNode {
  const editor = useEditor()
  const { data } = useBoardQuery('authors', 'listAuthors')
  const agent = useValue(spotlight)
  const authors = data?.authors ?? []
  // Skip refetching on a board that only people use.
  const hasAgents = (useAgents().data?.agents.length ?? 0) > 0
  useRefetchAfterEdits('authors', hasAgents || authors.length > 0)
  useEffect(() => {
    if (hasAgents) void refetchTopic('authors')
  }, [hasAgents])
  useEffect(() => () => void spotlight.set(undefined), [])

  const marks = useLastAuthors()
  const dotted = useValue(
    'dotted',
    () => {
      if (openTab.get() !== 'History') return []
      const culled = editor.getCulledShapes()
      const seen = editor
        .getCurrentPageShapes()
        .filter(({ id, type }) => type !== 'arrow' && marks.has(id) && !culled.has(id))
      return seen.length > MOST_MARKS ? [] : seen.map(({ id }) => id)
    },
    [editor, marks],
  )

  return (
    <>
      {dotted.map((id) => (
        <OnShape key={id} record={id} className="touch-mark" color={agentColorOf(marks.get(id)!)} />
      ))}
      {agent && <Dimming agent={agent} authors={authors} />}
    </>
  )
}

/** By a style rule, since a shape's own opacity is shared with everyone on the board. */
function Dimming({ agent, authors }: { agent: string; authors: Author[] }): ReactNode {
  const lit = familyOf(authors, agent)
    .flatMap(({ records }) => records)
    .map((id) => `.tl-shape[data-shape-id="${CSS.escape(id)}"]{--dimmed:none}`)
  return <style>{`.tl-shape{filter:var(--dimmed,opacity(0.2))}${lit.join('')}`}</style>
}

/** A button to turn dimming off, shown while the History tab is closed. */
export function SpotlightNote(): ReactNode {
  const agent = useValue(spotlight)
  const isTabOpen = useValue(openTab) === 'History'
  return (
    agent &&
    !isTabOpen && (
      <button className="notice button small" onClick={() => spotlight.set(undefined)}>
        Showing {agent}'s shapes · Show all
      </button>
    )
  )
}
