import { useQuery } from '@tanstack/react-query'
import { type CSSProperties, type MouseEvent, type ReactNode, useState } from 'react'
import { type Editor, type TLShapeId, useEditor, useValue } from 'tldraw'
import { hrefOf, linkOf, parseLink } from '../../protocol/links.ts'
import type { Output } from '../../protocol/operations.ts'
import { call } from '../api.ts'
import { useServer } from '../access/server-context.ts'
import { useBoard } from '../board/board-context.ts'
import { LEGIBLE_ZOOM, OnShape } from '../panel/on-shape.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { Icon } from '../ui/icon.tsx'
import { CODE_EDITORS, useCodeEditor } from './code-editors.ts'
import './sources.css'
import { useShapesWith } from './use-shapes-with.ts'

/** An arrow's mark is on its line, away from its label. Any other is on the shape's corner. */
function placeOf(editor: Editor, id: TLShapeId): CSSProperties | undefined {
  const shape = editor.getShape(id)
  if (shape?.type !== 'arrow') return undefined
  const point = editor
    .getShapePageTransform(shape)
    .applyToPoint(editor.getShapeGeometry(shape).interpolateAlongEdge(0.15))
  const { x, y } = point.sub(editor.getShapePageBounds(shape)!.point).mul(editor.getZoomLevel())
  return { left: x, top: y }
}

function Code({ text, line }: NonNullable<Output<'previewSource'>['source']>): ReactNode {
  return (
    text && (
      <pre style={{ counterReset: `line ${line - 1}` }}>
        {text.split('\n').map((each, i) => (
          <span key={i}>{each}</span>
        ))}
      </pre>
    )
  )
}

function SourceLink({ id, link, style }: { id: TLShapeId; link: string; style?: CSSProperties }): ReactNode {
  const editor = useEditor()
  const { board, saves } = useBoard()
  const isLocal = useServer().mode === 'local'
  const isSource = parseLink(link)?.kind === 'source'
  const repository = useBoardQuery('repository', 'getRepository').data?.url
  const [codeEditor, chooseEditor] = useCodeEditor()
  /** The side of the mark that has room for the preview, while that is open. */
  const [corner, setCorner] = useState<string>()
  const preview = useQuery({
    queryKey: ['source', id, link],
    queryFn: () => saves.saved().then(() => call('previewSource', { board: board.id, shape: id })),
    enabled: isLocal && isSource && corner !== undefined,
  })
  const { source, fault } = preview.data ?? {}
  const onWeb = !isSource || repository ? hrefOf(link, repository) : undefined
  const addressIn = ({ source: found }: Output<'previewSource'> = {}): string | undefined =>
    found && CODE_EDITORS[codeEditor]!(found.file, found.line)

  function open({ currentTarget }: { currentTarget: Element }): void {
    const { x, y } = currentTarget.getBoundingClientRect()
    setCorner(`${x > innerWidth / 2 ? 'left' : 'right'} ${y > innerHeight / 2 ? 'up' : 'down'}`)
  }
  // A quick click or a tap comes before the preview, which says where the file is.
  function follow(event: MouseEvent): void {
    if (!isLocal || !isSource || preview.data) return
    event.preventDefault()
    void preview.refetch().then(({ data }) => addressIn(data) && location.assign(addressIn(data)!))
  }

  return (
    <div
      className="source-link"
      style={style}
      data-corner={corner}
      onPointerDown={editor.markEventAsHandled}
      onPointerEnter={open}
      onFocus={open}
      onPointerLeave={({ currentTarget }) =>
        currentTarget.querySelector('select:focus') ?? setCorner(undefined)
      }
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || setCorner(undefined)
      }
      onKeyDown={({ key }) => key === 'Escape' && setCorner(undefined)}
    >
      <a
        href={addressIn(preview.data) ?? onWeb}
        target={source ? undefined : '_blank'}
        rel="noreferrer"
        role="link"
        tabIndex={0}
        draggable={false}
        aria-label={`Open ${link}`}
        onClick={follow}
      >
        <Icon name={isSource ? 'code' : 'link'} />
      </a>
      {corner && (
        <div className="source-preview">
          <header>
            <strong>{link}</strong>
            {source && (
              <select
                aria-label="Open in"
                value={codeEditor}
                onChange={({ target }) => chooseEditor(target.value)}
              >
                {Object.keys(CODE_EDITORS).map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
          </header>
          {source && <Code {...source} />}
          {fault && <p className="link-broken">This link is broken: {fault}</p>}
          {!source && !fault && !onWeb && !preview.isFetching && (
            <p className="quiet">This board has no repository’s address to open it at.</p>
          )}
        </div>
      )}
    </div>
  )
}

function Mark({ id }: { id: TLShapeId }): ReactNode {
  const editor = useEditor()
  // tldraw has a button for `props.url`, and a `[[board]]` has a chip among the shape's relations.
  const link = useValue(
    'link',
    () => {
      const shape = editor.getShape(id)
      const own =
        shape &&
        editor.getZoomLevel() >= LEGIBLE_ZOOM &&
        !('url' in shape.props && shape.props.url) &&
        linkOf(shape)
      return own && parseLink(own)?.kind !== 'board' ? own : undefined
    },
    [editor, id],
  )
  const style = useValue(
    'place',
    () => ({ ...placeOf(editor, id), '--scale': Math.min(1, 1.3 * editor.getZoomLevel()) }) as CSSProperties,
    [editor, id],
  )
  return (
    link && (
      <OnShape record={id} className="source-mark" hasControls>
        <SourceLink id={id} link={link} style={style} />
      </OnShape>
    )
  )
}

/** A button on each shape that has a link. Pointing at it shows the code, and a click opens it. */
export const SourceMarks = (): ReactNode => useShapesWith('link').map((id) => <Mark key={id} id={id} />)
