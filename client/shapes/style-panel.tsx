import type { ReactNode } from 'react'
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
import { ArrowControls } from './arrow-controls.tsx'
import { FrameControls, GeoControls, IconControl, ImageControls } from './shape-controls.tsx'

const TAKES_ICON = ['geo', 'frame', 'note', 'text']

/** The controls for what we add to tldraw's shapes. They show while all that is selected is of one kind. */
const AddedControls = track((): ReactNode => {
  const editor = useEditor()
  const shapes = editor.isIn('select') ? editor.getSelectedShapes() : []
  const [first] = shapes
  if (!first || shapes.some(({ type }) => type !== first.type)) return null
  if (![...TAKES_ICON, 'arrow'].includes(first.type) && (first.type !== 'image' || shapes.length > 1))
    return null
  const like = <Shape extends TLShape>(_sample: Shape): Shape[] => shapes as Shape[]
  return (
    <StylePanelSection>
      <div className="shape-controls" key={first.id}>
        {first.type === 'geo' && <GeoControls shapes={like(first)} />}
        {first.type === 'frame' && <FrameControls shapes={like(first)} />}
        {first.type === 'arrow' && <ArrowControls arrows={like(first)} />}
        {first.type === 'image' && <ImageControls shape={first} />}
        {TAKES_ICON.includes(first.type) && <IconControl shapes={shapes} />}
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
