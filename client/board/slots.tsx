import { forwardRef, Fragment, type ReactNode } from 'react'
import {
  DefaultShapeWrapper,
  type TLComponents,
  type TLShapeWrapperProps,
  type TLUiStylePanelProps,
  useEditor,
  useValue,
} from 'tldraw'
import { hasViewLink, mayReadComments } from '../../protocol/guests.ts'
import { CommentsButton } from '../comments/comments-button.tsx'
import { DropMark } from '../shapes/drop-mark.tsx'
import { StylePanel } from '../shapes/style-panel.tsx'
import { EmptyBoard } from '../steering/empty-board.tsx'
import { Toolbar } from '../cards/add-card.tsx'
import { PanelButton } from '../panel/side-panel.tsx'
import { OVERLAYS } from '../panel/tabs.tsx'
import { PeopleMenu } from '../person/people-menu.tsx'
import { SavedLink } from '../sync/saved-link.tsx'
import { Icon } from '../ui/icon.tsx'
import { backToList } from './back-to-list.ts'
import { useBoard } from './board-context.ts'
import { BoardTitle } from './board-title.tsx'
import { ContextMenu } from './context-menu.tsx'
import { MainMenu } from './main-menu.tsx'
import { ShareMenu } from './share-menu.tsx'
import { Failed } from './states.tsx'
import { isEmbedded } from '../ui/pane.ts'
import { Shortcuts } from '../help/shortcuts.tsx'

/** An agent can change a shape's type in place, and React would then run one type's hooks on another's state. */
const ShapeWrapper = forwardRef<HTMLDivElement, TLShapeWrapperProps>(({ children, ...props }, ref) => (
  <DefaultShapeWrapper ref={ref} {...props}>
    <Fragment key={props.shape.type}>{children}</Fragment>
  </DefaultShapeWrapper>
))

/** When embedded, the style panel is hidden until there is something to style. */
function StylePanelWhenNeeded(props: TLUiStylePanelProps): ReactNode {
  const editor = useEditor()
  const isIdle = useValue(
    'is idle',
    () => editor.isInAny('select', 'hand') && editor.getSelectedShapeIds().length === 0,
    [editor],
  )
  return (props.isMobile || !isIdle) && <StylePanel {...props} />
}

const SharePanel = (): ReactNode => (
  <div className="tlui-share-zone board-share">
    <PeopleMenu />
    {mayReadComments(useBoard().board) && <CommentsButton />}
    {!hasViewLink(useBoard().board) && <PanelButton />}
    {!isEmbedded && <ShareMenu />}
  </div>
)

/** Our parts, in tldraw's slots. */
export const SLOTS: TLComponents = {
  MainMenu: () =>
    isEmbedded ? (
      <MainMenu />
    ) : (
      <>
        <SavedLink
          follow={backToList}
          className="tlui-button tlui-button__icon"
          href="/"
          aria-label="All boards"
          title="All boards"
        >
          <Icon name="arrow-left" />
        </SavedLink>
        <MainMenu />
        <BoardTitle />
      </>
    ),
  SharePanel,
  // Rendered by `Notices` instead.
  HelperButtons: null,
  InFrontOfTheCanvas: () => [EmptyBoard, DropMark, ...OVERLAYS].map((Overlay, i) => <Overlay key={i} />),
  ShapeWrapper,
  Toolbar,
  StylePanel,
  ContextMenu,
  KeyboardShortcutsDialog: Shortcuts,
  ...(isEmbedded && { Minimap: null, StylePanel: StylePanelWhenNeeded }),
  // tldraw's default offers to erase the browser's data, which would not help: the board is on the server.
  ErrorFallback: () => (
    <Failed
      title="The canvas stopped working"
      detail="The board is on the server, and opening it again brings it back."
    />
  ),
}
