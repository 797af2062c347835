import { clip } from '../../protocol/wording.ts'
import { WithShapeNames } from './shape-names.ts'
import './shape-tags.css'
import type { ReactNode } from 'react'
import { type TLShapeId, useEditor, useValue } from 'tldraw'
import { useAreaTags } from '../areas/use-area-tags.ts'
import { usePinTags } from '../context/use-pin-tags.ts'
import { useFlowTags } from '../flows/flow-marks.tsx'
import { useAuthorTag } from '../history/touch-marks.tsx'
import { useFenceTags, useTaskTags } from '../steering/marks.tsx'
import { LEGIBLE_ZOOM, OnShape } from './on-shape.tsx'

/** Each shape's tags, stacked outwards from its edge so that none covers another. */
export function ShapeTags(): ReactNode {
  const editor = useEditor()
  const isFar = useValue('is far', () => editor.getZoomLevel() < LEGIBLE_ZOOM, [editor])
  // The author's tag is last: it appears on hover, and would shift any tag after it.
  const tags = [
    useFlowTags(),
    usePinTags(),
    useTaskTags(),
    useAreaTags(),
    useFenceTags(),
    useAuthorTag(),
  ].flat()
  return [...Map.groupBy(tags, ({ record }) => record)].map(([record, own]) => (
    <OnShape key={record} record={record} className={isFar ? 'tags far' : 'tags'}>
      <div className={editor.isShapeOfType(record as TLShapeId, 'frame') ? 'of-frame' : undefined}>
        {own.map(({ kind, text, detail, color }, i) => (
          <span key={i} data-tag={kind} style={{ backgroundColor: color }}>
            <WithShapeNames text={text} />
            {detail && (
              <small>
                <WithShapeNames text={clip(detail, 160)} />
              </small>
            )}
          </span>
        ))}
      </div>
    </OnShape>
  ))
}
