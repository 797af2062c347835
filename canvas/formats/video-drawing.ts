import { AssetRecordType, PageRecordType, type TLVideoShape } from '@tldraw/tlschema'
import { ZERO_INDEX_KEY } from '@tldraw/utils'
import { recordIdOf } from '../../protocol/shape-names.ts'
import type { Upload } from '../../protocol/uploads.ts'
import type { Drawing } from './read-tldr.ts'

const LONGEST_SIDE = 640

/** A drawing that holds one stored video, on a page with no name of its own. */
export function videoDrawing(id: string, name: string, { src, mimeType, ...size }: Upload): Drawing {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(size.w, size.h))
  const [w, h] = [Math.ceil(size.w * scale), Math.ceil(size.h * scale)]
  const page = PageRecordType.create({ name: '', index: ZERO_INDEX_KEY })
  const asset = AssetRecordType.create({
    id: AssetRecordType.createId(id),
    type: 'video',
    props: { ...size, name, src, mimeType, isAnimated: true },
  })
  const shape: TLVideoShape = {
    id: recordIdOf(id),
    typeName: 'shape',
    type: 'video',
    parentId: page.id,
    index: ZERO_INDEX_KEY,
    x: 0,
    y: 0,
    rotation: 0,
    opacity: 1,
    isLocked: false,
    meta: {},
    props: { w, h, assetId: asset.id, altText: name, url: '', time: 0, playing: true, autoplay: true },
  }
  return { records: [page, asset, shape], bounds: new Map([[page.id, { x: 0, y: 0, w, h }]]), repairs: [] }
}
