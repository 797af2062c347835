import { Children, type ReactNode } from 'react'
import {
  createShapeId,
  DefaultToolbar,
  DefaultToolbarContent,
  ToolbarItem,
  type Editor,
  TldrawUiButton,
  TldrawUiButtonLabel,
  TldrawUiMenuItem,
  type TLUiDialogProps,
  useDialogs,
  useEditor,
} from 'tldraw'
import { CARD_TYPES, type CardType, factsOf } from '../../protocol/cards.ts'
import { freeSpotFor } from '../board/free-spot.ts'
import { COMMENT_TOOL } from '../comments/comment-tool.ts'
import { chooseFiles } from '../content/choose-files.ts'
import { addBlock, addExample, BLOCKS, EXAMPLES } from '../flows/add-flow.ts'
import { useBoardAction } from '../panel/use-board-query.ts'
import { addLink } from '../relations/add-link.ts'
import { usePalette } from '../palette/palette.tsx'
import { AddShapeDialog } from '../shapes/add-shape.tsx'
import { Dialog } from '../ui/dialog.tsx'

/** The toolbar index of the card button: just before tldraw's media tool. */
const PLACE = 7

function addCard(editor: Editor, type: CardType): void {
  const { w, h, starter: text, needs } = factsOf(type)
  const { x, y } = freeSpotFor(editor, { w, h })
  const id = createShapeId()
  editor.setCurrentTool('select').markHistoryStoppingPoint('add card')
  editor.createShape({ id, type, x, y, props: { text } }).select(id)
  if (needs !== 'tasks' && editor.canEditShape(id)) editor.setEditingShape(id)
}

function Picker({ onClose }: TLUiDialogProps): ReactNode {
  const editor = useEditor()
  const { mutateAsync: draw } = useBoardAction('draw', 'The example was not added')
  const choose = usePalette()
  const choice = (label: string, act: () => void): ReactNode => (
    <TldrawUiButton key={label} type="menu" onClick={() => (onClose(), act())}>
      <TldrawUiButtonLabel>{label}</TldrawUiButtonLabel>
    </TldrawUiButton>
  )
  return (
    <Dialog title="Add a card" className="card-picker">
      {CARD_TYPES.filter((type) => factsOf(type).starter !== undefined).map((type) =>
        choice(factsOf(type).label, () => addCard(editor, type)),
      )}
      {choice('Board link…', () =>
        choose({ pick: { title: 'Link to', onPick: (place) => addLink(editor, place) } }),
      )}
      {choice('File…', () => chooseFiles(editor))}
      <h3 className="quiet">Blocks that arrows join into a flow</h3>
      {(Object.keys(BLOCKS) as (keyof typeof BLOCKS)[]).map((kind) =>
        choice(BLOCKS[kind].label, () => addBlock(editor, kind)),
      )}
      {(Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((name) =>
        choice(`Example: ${name}`, () => void addExample(editor, name, draw).catch(() => {})),
      )}
    </Dialog>
  )
}

export function Toolbar(): ReactNode {
  const { addDialog } = useDialogs()
  const tools = Children.toArray(DefaultToolbarContent().props.children)
  const card = (
    <TldrawUiMenuItem
      key="card"
      id="card"
      icon="plus"
      label="Add a card"
      onSelect={() => void addDialog({ component: Picker })}
    />
  )
  const shape = (
    <TldrawUiMenuItem
      key="shape"
      id="shape"
      icon="geo-hexagon"
      label="Add a shape or an icon"
      onSelect={() => void addDialog({ component: AddShapeDialog })}
    />
  )
  return (
    <DefaultToolbar maxItems={11} maxSizePx={604}>
      {tools.toSpliced(PLACE, 0, card, shape, <ToolbarItem key="comment" tool={COMMENT_TOOL} />)}
    </DefaultToolbar>
  )
}
