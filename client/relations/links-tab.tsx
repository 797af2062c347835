import type { ReactNode } from 'react'
import { useDialogs, useEditor, useValue } from 'tldraw'
import { useServer } from '../access/server-context.ts'
import { useBoard } from '../board/board-context.ts'
import { QueryState } from '../panel/query-state.tsx'
import { labelOf } from '../panel/shape-names.ts'
import { SavedLink } from '../sync/saved-link.tsx'
import { KindsDialog } from './kinds-dialog.tsx'
import { LinkChip, PlaceChip } from './link-chip.tsx'
import { Selected } from './selected.tsx'
import { filter, useRelations } from './use-links.ts'

export function LinksTab(): ReactNode {
  const editor = useEditor()
  const { board } = useBoard()
  const { isEditor } = useServer()
  const { addDialog } = useDialogs()
  const query = useRelations()
  const { relations = [], backlinks = [] } = query.data ?? {}
  const shape = useValue('selected', () => editor.getOnlySelectedShape(), [editor])
  const chosen = useValue(filter)?.kind
  const kinds = [...new Set(relations.flatMap(({ kind }) => kind ?? []))]
  const empty =
    'Write [[Board]] or [[Board#Card]] in a shape or a document to link to it. Select an arrow to give it a kind.'
  return (
    <>
      <div className="panel-body" tabIndex={0}>
        {shape && (
          <>
            <h2>Selected: {labelOf(editor, shape.id)}</h2>
            <Selected
              key={shape.id}
              shape={shape}
              own={relations.filter(({ record }) => record === shape.id)}
            />
          </>
        )}
        <h2>On this board</h2>
        {kinds.length > 0 && (
          <div className="panel-item">
            <div className="chips" role="group" aria-label="Show only">
              {kinds.map((kind) => (
                <button
                  key={kind}
                  className="chip"
                  aria-pressed={kind === chosen}
                  onClick={() => filter.set(kind === chosen ? undefined : { kind, arrows: new Set() })}
                >
                  Only {kind}
                </button>
              ))}
            </div>
          </div>
        )}
        <QueryState query={query} empty={relations.length === 0 && empty} />
        <ul aria-label="Links">
          {relations
            .filter(({ kind }) => !chosen || kind === chosen)
            .map((relation) => (
              <li key={`${relation.record} ${relation.target}`} className="panel-item">
                <div className="panel-line">
                  <PlaceChip place={relation.from} />
                  <span className="quiet">{relation.kind ?? 'links to'}</span>
                  <LinkChip relation={relation} />
                  {relation.changed && <span className="chip link-chip link-flag">changed</span>}
                </div>
              </li>
            ))}
        </ul>
        {backlinks.length > 0 && <h2>From other boards</h2>}
        <ul aria-label="Backlinks">
          {backlinks.map(({ from, record, target, kind = 'links to', to }) => (
            <li key={`${from.board} ${record} ${target}`} className="panel-item">
              <div className="panel-line">
                <PlaceChip place={from} />
                <span className="quiet">{kind}</span>
                {to?.shape ? <PlaceChip place={to} /> : <span className="quiet">this board</span>}
              </div>
            </li>
          ))}
        </ul>
      </div>
      <div className="panel-line panel-form">
        <SavedLink className="button small outlined" href={`/graph?focus=${board.id}`}>
          Graph
        </SavedLink>
        <SavedLink className="button small outlined" href="/review">
          Review
        </SavedLink>
        {isEditor && (
          <button className="button small outlined" onClick={() => addDialog({ component: KindsDialog })}>
            Kinds…
          </button>
        )}
      </div>
    </>
  )
}
