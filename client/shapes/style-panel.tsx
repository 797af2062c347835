import type { ReactNode } from 'react'
import { takesPlace } from '../../shapes/layouts/marks.ts'
import { LinkControl } from '../sources/link-control.tsx'
import { LayoutControls, MemberControls } from './layout-controls.tsx'
import './shapes.css'
import {
  DefaultStylePanel,
  DefaultStylePanelContent,
  StylePanelSection,
  type TLShape,
  type TLUiStylePanelProps,
  track,
  useEditor,
} from 'tldraw'
import { layoutOf } from '../../shapes/layouts/members.ts'
import { ArrowControls } from './arrow-controls.tsx'
import { FrameControls, GeoControls, IconControl, ImageControls } from './shape-controls.tsx'

const TAKES_ICON = ['geo', 'frame', 'note', 'text']

/** The controls for what we add to tldraw's shapes. They show while all that is selected is of one kind. */
const AddedControls = track((): ReactNode => {
  const editor = useEditor()
  const shapes = editor.isIn('select') ? editor.getSelectedShapes() : []
  const [first] = shapes
  if (!first || shapes.some(({ type }) => type !== first.type)) return null
  const isAlone = shapes.length === 1
  const parent = isAlone && takesPlace(first) ? editor.getShape(first.parentId) : undefined
  const arranging = parent?.type === 'frame' && layoutOf(parent) ? parent : undefined
  if (![...TAKES_ICON, 'arrow'].includes(first.type) && !isAlone) return null
  const like = <Shape extends TLShape>(_sample: Shape): Shape[] => shapes as Shape[]
  return (
    <StylePanelSection>
      <div className="shape-controls" key={first.id}>
        {first.type === 'geo' && <GeoControls shapes={like(first)} />}
        {first.type === 'frame' && isAlone && <LayoutControls frame={first} />}
        {first.type === 'frame' && <FrameControls shapes={like(first)} />}
        {first.type === 'arrow' && <ArrowControls arrows={like(first)} />}
        {first.type === 'image' && <ImageControls shape={first} />}
        {TAKES_ICON.includes(first.type) && <IconControl shapes={shapes} />}
        {isAlone && <LinkControl shape={first} />}
        {arranging && <MemberControls shape={first} frame={arranging} />}
      </div>
    </StylePanelSection>
  )
})

export const StylePanel = (props: TLUiStylePanelProps): ReactNode => (
  <DefaultStylePanel {...props}>
    <DefaultStylePanelContent />
    <AddedControls />
  </DefaultStylePanel>
)
