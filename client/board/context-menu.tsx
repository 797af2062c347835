import type { ReactNode } from 'react'
import {
  DefaultContextMenu,
  DefaultContextMenuContent,
  TldrawUiMenuGroup,
  TldrawUiMenuItem,
  TldrawUiMenuSubmenu,
  type TLUiContextMenuProps,
  useDialogs,
  useEditor,
} from 'tldraw'
import { AreaDialog } from '../areas/area-dialog.tsx'
import { CommentMenuItem } from '../comments/comment-menu-item.tsx'
import { useSelection } from '../panel/shape-chips.tsx'
import { useCanDirect } from '../panel/use-board-query.ts'
import { useCommands, useRunCommand } from '../steering/use-commands.ts'
import { useMakeReal } from '../steering/use-make-real.ts'

function AgentItems(): ReactNode {
  const editor = useEditor()
  const { addDialog } = useDialogs()
  const makeReal = useMakeReal()
  const [first, ...others] = useSelection()
  const [commands, run] = [useCommands(), useRunCommand()]
  if (!useCanDirect() || !first) return null
  return (
    <TldrawUiMenuGroup id="agents">
      <TldrawUiMenuItem id="make-real" label="Make real" onSelect={() => void makeReal()} />
      <TldrawUiMenuSubmenu id="commands" label="Ask an agent to">
        {commands.map(({ name }) => (
          <TldrawUiMenuItem key={name} id={`command-${name}`} label={`/${name}`} onSelect={() => run(name)} />
        ))}
      </TldrawUiMenuSubmenu>
      {others.length === 0 && editor.isShapeOfType(first, 'frame') && (
        <TldrawUiMenuItem
          id="area"
          label="Zone or note for agents…"
          onSelect={() => void addDialog({ component: (props) => <AreaDialog {...props} frame={first} /> })}
        />
      )}
    </TldrawUiMenuGroup>
  )
}

export const ContextMenu = (props: TLUiContextMenuProps): ReactNode => (
  <DefaultContextMenu {...props}>
    <CommentMenuItem />
    <AgentItems />
    <DefaultContextMenuContent />
  </DefaultContextMenu>
)
