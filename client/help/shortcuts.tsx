import { type ReactNode, useEffect } from 'react'
import {
  DefaultKeyboardShortcutsDialog,
  DefaultKeyboardShortcutsDialogContent,
  TldrawUiKbd,
  type TLUiDialogProps,
  useDialogs,
  useMaybeEditor,
} from 'tldraw'

/** In tldraw's notation, in which `[[…]]` is shown as it is. */
const GROUPS: Record<string, Record<string, string>> = {
  Drawroom: { 'Search all boards': 'cmd+k', 'Show these shortcuts': '[[?]]' },
  'Messages and comments': {
    'Comment, on the selected shape if there is one': 'c',
    'Mention someone in a comment': '[[@]]',
    Send: '[[Enter]]',
    'New line': 'shift+[[Enter]]',
  },
  Cards: {
    'Edit the selected card': '[[Enter]]',
    'Finish editing': 'cmd+[[Enter]]',
    'Leave the full page': '[[Esc]]',
  },
  Presenting: {
    'Next stop': '[[→ or Space]]',
    'Previous stop': '[[←]]',
    'First or last stop': '[[Home or End]]',
    'End the tour': '[[Esc]]',
  },
}

/** Lists Drawroom's shortcuts, followed by tldraw's if there is a canvas. */
export const Shortcuts = (props: TLUiDialogProps): ReactNode => (
  <DefaultKeyboardShortcutsDialog {...props}>
    {Object.entries(GROUPS).map(([title, keys]) => (
      <div key={title} className="tlui-shortcuts-dialog__group">
        <h2 className="tlui-shortcuts-dialog__group__title">{title}</h2>
        <div className="tlui-shortcuts-dialog__group__content">
          {Object.entries(keys).map(([label, kbd]) => (
            <div key={label} className="tlui-shortcuts-dialog__key-pair">
              <div className="tlui-shortcuts-dialog__key-pair__key">{label}</div>
              <div className="tlui-shortcuts-dialog__key-pair__value">
                <TldrawUiKbd visibleOnMobileLayout>{kbd}</TldrawUiKbd>
              </div>
            </div>
          ))}
        </div>
      </div>
    ))}
    {useMaybeEditor() && <DefaultKeyboardShortcutsDialogContent />}
  </DefaultKeyboardShortcutsDialog>
)

/** Opens the shortcuts dialog on `?`. It matches the character, since the key differs between keyboard layouts. */
export function ShortcutsKey(): null {
  const { addDialog } = useDialogs()
  useEffect(() => {
    function onKey({ key, target }: KeyboardEvent): void {
      const isTyping = (target as Element).closest('input, textarea, select, [contenteditable=true]')
      if (key === '?' && !isTyping) addDialog({ id: 'shortcuts', component: Shortcuts })
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [addDialog])
  return null
}
