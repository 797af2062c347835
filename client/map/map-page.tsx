import { rememberOnLeaving } from '../remembered.ts'
import { themedUser } from '../ui/theme.ts'
import { useCanvasThemes } from '../ui/use-canvas-themes.ts'
import { ChosenLinks } from './chosen-links.tsx'
import { DueMarks } from './due-marks.tsx'
import './map.css'
import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react'
import {
  createShapeId,
  debounce,
  type Editor,
  isPageId,
  type TLComponents,
  Tldraw,
  type TLUiOverrides,
  useEditor,
} from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import { useServer } from '../access/server-context.ts'
import { call } from '../api.ts'
import { LicenseMessage, needsLicenseKey } from '../board/license.tsx'
import { LibraryShell } from '../library/library-shell.tsx'
import { LoadFailed, Notice } from '../library/notices.tsx'
import { ZoomableLayout, ZoomBar } from '../library/zoomable-layout.tsx'
import { useLibrary } from '../library/use-library.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { assetUrls } from '../ui/asset-urls.ts'
import { AllBoardsLink } from '../ui/message.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { fit, showStart, zoomBy } from './camera.ts'
import { type Region, regionsOf } from './layout.ts'
import { MAP_UTILS, show } from './shapes.tsx'

const DEBOUNCE = 250
const OPTIONS = { createTextOnCanvasDoubleClick: false }
const Regions = createContext<Region[]>([])

function Toggles(): ReactNode {
  const editor = useEditor()
  const toggle = useLibraryAction('The folder was not changed', (change: Input<'updateFolder'>) =>
    call('updateFolder', change),
  )
  return use(Regions).map(
    ({ id, folder }) =>
      folder && (
        <OnShape key={id} record={createShapeId(id)} className="map-toggle" hasControls>
          <button
            className="button small outlined"
            aria-label={`${folder.collapsed ? 'Expand' : 'Collapse'} ${folder.name}`}
            onPointerDown={editor.markEventAsHandled}
            onClick={() => toggle.mutate({ id, collapsed: !folder.collapsed })}
          >
            {folder.collapsed ? '+' : '−'}
          </button>
        </OnShape>
      ),
  )
}

function Overlays(): ReactNode {
  const regions = use(Regions)
  return (
    <>
      <ChosenLinks regions={regions} />
      <DueMarks regions={regions} />
      <Toggles />
    </>
  )
}

const SLOTS: TLComponents = { InFrontOfTheCanvas: Overlays, ContextMenu: null }
const MOVING_ONLY: TLUiOverrides = {
  tools: (_, { select, hand }) => ({ select: select!, hand: hand! }),
  actions: (_, actions) =>
    Object.fromEntries(Object.entries(actions).filter(([id]) => /^(zoom|select)/.test(id))),
}

/** Saves where a person has put things, and the folder that each has landed in. */
async function saveMoves(editor: Editor, regions: Region[]): Promise<void> {
  const moves = regions.flatMap((region) => {
    const shape = editor.getShape(createShapeId(region.id))
    const parent = !shape || isPageId(shape.parentId) ? '' : shape.parentId.slice('shape:'.length)
    const isMoved = shape && (shape.x !== region.x || shape.y !== region.y || parent !== region.parent)
    return isMoved ? { region, parent, spot: { x: Math.round(shape.x), y: Math.round(shape.y) } } : []
  })
  for (const { region, parent, spot } of moves)
    await (region.folder
      ? call('updateFolder', { id: region.id, parent, spot })
      : call('fileBoard', { board: region.id, folder: parent, spot }))
}

function LibraryMap(): ReactNode {
  const { isEditor, licenseKey } = useServer()
  const themes = useCanvasThemes()
  const query = useLibrary('browse', { limit: LIMITS.graphNodes })
  const { data, dataUpdatedAt } = query
  const regions = useMemo(() => data && regionsOf(data.folders, data.boards), [data])
  const [editor, setEditor] = useState<Editor>()
  /** The regions last put on the canvas, before any moves by the person. */
  const shown = useRef<Region[]>(undefined)
  const isMoving = useRef(false)
  const { mutate: save, isPending } = useLibraryAction<number>('The move was not saved', () =>
    saveMoves(editor!, shown.current!),
  )

  useEffect(() => {
    if (!editor || !regions || isMoving.current || isPending) return
    show(editor, regions)
    if (!shown.current) showStart(editor)
    shown.current = regions
  }, [editor, regions, dataUpdatedAt, isPending])
  useEffect(() => editor && rememberOnLeaving('camera', () => shown.current && editor.getCamera()), [editor])
  useEffect(() => {
    const settle = debounce((): void => {
      if (editor!.isIn('select.translating')) return void settle()
      isMoving.current = false
      // The edit count makes the input unique, so that this save is not merged with one still pending.
      if (isEditor) save(editor!.store.history.get())
    }, DEBOUNCE)
    return editor?.store.listen(() => ((isMoving.current = true), void settle()), {
      source: 'user',
      scope: 'document',
    })
  }, [editor, isEditor, save])

  if (!licenseKey && needsLicenseKey()) return <LicenseMessage hasKey={false} />
  if (!regions)
    return (
      query.isError && (
        <main>
          <LoadFailed what="The map" error={query.error} />
        </main>
      )
    )
  if (regions.length === 0 && !editor)
    return (
      <ZoomableLayout tools={<h1>Map</h1>}>
        <Notice
          icon="tool-frame"
          title="No boards yet"
          detail="The map shows every board, with each folder as a region."
        >
          <AllBoardsLink />
        </Notice>
      </ZoomableLayout>
    )
  const tools = (
    <>
      <h1>Map</h1>
      <span className="quiet">
        {data!.cursor
          ? `It shows the ${LIMITS.graphNodes} newest boards.`
          : `Choose a board to see its links.${isEditor ? ' Drag a board or a folder to place or file it.' : ''}`}
      </span>
    </>
  )
  return (
    <ZoomableLayout tools={tools}>
      <div className="plate space-view">
        {editor && <ZoomBar onZoom={(by) => zoomBy(editor, by)} onFit={() => fit(editor)} />}
        <Regions value={regions}>
          <Tldraw
            hideUi
            user={themedUser}
            themes={themes}
            initialState={isEditor ? 'select' : 'hand'}
            {...{ licenseKey, assetUrls }}
            shapeUtils={MAP_UTILS}
            components={SLOTS}
            overrides={MOVING_ONLY}
            options={OPTIONS}
            onMount={(mounted) => void setEditor((window.editor = mounted))}
          />
        </Regions>
      </div>
    </ZoomableLayout>
  )
}

export const MapPage = (): ReactNode => (
  <LibraryShell view="Map">
    <LibraryMap />
  </LibraryShell>
)
