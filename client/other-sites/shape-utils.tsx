import { ImageUtil } from '../../shapes/image-util.tsx'
import './other-sites.css'
import type { ReactNode } from 'react'
import {
  BookmarkShapeUtil,
  EmbedShapeUtil,
  HTMLContainer,
  type SvgExportContext,
  type TLBookmarkShape,
  type TLEmbedShape,
  type TLImageShape,
  type TLShape,
  type TLVideoShape,
  track,
  useEditor,
  VideoShapeUtil,
} from 'tldraw'
import { assetOf, withheldSitesOf } from './withheld.ts'

/** tldraw's views call hooks, so each needs a component of its own in which it always runs. */
const Loaded = track(({ view }: { view(): ReactNode }) => view())

const UnlessWithheld = track(({ shape, view }: { shape: TLShape; view(): ReactNode }) => {
  const editor = useEditor()
  const sites = withheldSitesOf(editor, shape)
  if (sites.length === 0) return <Loaded view={view} />
  const asset = assetOf(editor, shape)
  const { w, h } = editor.getShapeGeometry(shape).bounds
  return (
    <HTMLContainer className="withheld" style={{ width: w, height: h }}>
      {shape.type === 'bookmark' && (
        <a
          href={shape.props.url}
          target="_blank"
          rel="noreferrer"
          draggable={false}
          onPointerDown={editor.markEventAsHandled}
        >
          {(asset?.type === 'bookmark' && asset.props.title) || shape.props.url}
        </a>
      )}
      <span>
        {shape.type === 'embed' ? 'Embed' : shape.type === 'video' ? 'Video' : 'Picture'} from{' '}
        {sites.join(' and ')}, not loaded
      </span>
    </HTMLContainer>
  )
})

/** tldraw's shapes that can load from another site. Each shows a placeholder until the reader allows that site. */
export const WITHHOLDING_UTILS = [
  class extends ImageUtil {
    override component(shape: TLImageShape) {
      return <UnlessWithheld shape={shape} view={() => super.component(shape)} />
    }
    /** Skip the default while blocked, or tldraw would cache the empty result even after the site is allowed. */
    override async toSvg(shape: TLImageShape, context: SvgExportContext) {
      return withheldSitesOf(this.editor, shape).length > 0 ? null : super.toSvg(shape, context)
    }
  },
  class extends VideoShapeUtil {
    override component(shape: TLVideoShape) {
      return <UnlessWithheld shape={shape} view={() => super.component(shape)} />
    }
    override async toSvg(shape: TLVideoShape, context: SvgExportContext) {
      return withheldSitesOf(this.editor, shape).length > 0 ? null : super.toSvg(shape, context)
    }
  },
  class extends BookmarkShapeUtil {
    override component(shape: TLBookmarkShape) {
      return <UnlessWithheld shape={shape} view={() => super.component(shape)} />
    }
  },
  class extends EmbedShapeUtil {
    override component(shape: TLEmbedShape) {
      return <UnlessWithheld shape={shape} view={() => super.component(shape)} />
    }
  },
]
