import './person.css'
import type { ReactNode } from 'react'
import {
  DefaultPeopleMenuContent,
  DefaultPeopleMenuFacePile,
  TldrawUiPopover,
  TldrawUiPopoverContent,
  TldrawUiPopoverTrigger,
  useEditor,
  usePeerIds,
  useValue,
} from 'tldraw'

/** tldraw's people menu, which stays when a person is alone or offline: it is where they change their name. */
export function PeopleMenu(): ReactNode {
  const editor = useEditor()
  const peers = usePeerIds()
  const name = useValue('name', () => editor.user.getName(), [editor])
  const color = useValue('color', () => editor.user.getColor(), [editor])
  return (
    <TldrawUiPopover id="people">
      <TldrawUiPopoverTrigger>
        <button className="tlui-people-menu__avatars-button people" title="People">
          <span aria-hidden>
            {peers.length > 0 ? (
              <DefaultPeopleMenuFacePile userIds={peers} userName={name} userColor={color} />
            ) : (
              <span className="tlui-people-menu__avatar" style={{ backgroundColor: color }}>
                {[...name][0]}
              </span>
            )}
          </span>
        </button>
      </TldrawUiPopoverTrigger>
      <TldrawUiPopoverContent side="bottom" align="end" sideOffset={2} collisionPadding={4}>
        <div className="tlui-people-menu__wrapper">
          <DefaultPeopleMenuContent userIds={peers} />
        </div>
      </TldrawUiPopoverContent>
    </TldrawUiPopover>
  )
}
