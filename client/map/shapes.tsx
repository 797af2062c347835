import {
  createShapeId,
  type Editor,
  FrameShapeUtil,
  GeoShapeUtil,
  HTMLContainer,
  type TLGeoShape,
  type TLShapePartial,
  toRichText,
} from 'tldraw'
import { count } from '../../protocol/wording.ts'
import { Thumbnail } from '../ui/thumbnail.tsx'
import type { Region } from './layout.ts'

/** On the map a folder is a frame and a board a box. They can be moved, and nothing else. */

class TileUtil extends GeoShapeUtil {
  override canEdit = (): boolean => false
  override canResize = (): boolean => false
  override hideResizeHandles = (): boolean => true
  override hideRotateHandle = (): boolean => true
  override onDoubleClick = ({ meta }: TLGeoShape): undefined => void location.assign(String(meta.url))

  override component({ id, meta }: TLGeoShape): ReturnType<GeoShapeUtil['component']> {
    return (
      <HTMLContainer className="map-tile">
        <Thumbnail src={String(meta.thumbnail) || undefined} />
        <div className="map-title">
          <a
            href={String(meta.url)}
            dir="auto"
            draggable={false}
            onFocus={({ target }) => target.matches(':focus-visible') && this.editor.select(id)}
            onPointerDown={this.editor.markEventAsHandled}
          >
            {String(meta.title)}
          </a>
        </div>
      </HTMLContainer>
    )
  }
}

class FolderUtil extends FrameShapeUtil {
  override canEdit = (): boolean => false
  override canResize = (): boolean => false
  override hideResizeHandles = (): boolean => true
  override hideRotateHandle = (): boolean => true
}

export const MAP_UTILS = [TileUtil, FolderUtil]

function shapeOf(editor: Editor, { id, parent, x, y, w, h, folder, board }: Region): TLShapePartial {
  const place = {
    id: createShapeId(id),
    parentId: parent ? createShapeId(parent) : editor.getCurrentPageId(),
    x,
    y,
  }
  if (folder)
    return {
      ...place,
      type: 'frame',
      props: { w, h, name: `${folder.name} · ${count(folder.boards, 'board')}` },
    }
  const { title, url, thumbnail = '' } = board!
  return {
    ...place,
    type: 'geo',
    props: { w, h, fill: 'solid', richText: toRichText('') },
    meta: { title, url, thumbnail },
  }
}

/** Makes the canvas show these, and leaves the camera alone. */
export function show(editor: Editor, regions: Region[]): void {
  const shapes = regions.map((region) => shapeOf(editor, region))
  const wanted = new Set(shapes.map(({ id }) => id))
  editor.store.mergeRemoteChanges(() => {
    for (const shape of shapes)
      if (editor.getShape(shape.id)) editor.updateShape(shape)
      else editor.createShape(shape)
    editor.deleteShapes([...editor.getCurrentPageShapeIds()].filter((id) => !wanted.has(id)))
  })
}
