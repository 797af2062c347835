import { useEffect, useRef } from 'react'
import { useDialogs, useValue } from 'tldraw'

/** tldraw's dialogs have no trigger, so on closing they would drop the focus to the top of the page. */
export function useFocusReturn(): void {
  const { dialogs } = useDialogs()
  const hasDialog = useValue('has a dialog', () => dialogs.get().length > 0, [dialogs])
  const opener = useRef<HTMLElement>(null)
  useEffect(() => {
    function remember({ target }: FocusEvent): void {
      if (target instanceof HTMLElement && target.closest('.library')) opener.current = target
    }
    addEventListener('focusin', remember)
    return () => removeEventListener('focusin', remember)
  }, [])
  useEffect(() => {
    if (!hasDialog && document.activeElement === document.body) opener.current?.focus({ preventScroll: true })
  }, [hasDialog])
}
