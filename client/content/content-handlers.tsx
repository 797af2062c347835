import { useEffect } from 'react'
import { useEditor, useToasts, useTranslation } from 'tldraw'
import { bookmarkWithoutFetching } from './bookmarks.ts'
import { uploadBeforePlacing } from './images.ts'

/** Replaces tldraw's handling of what is dropped or pasted. It goes inside `<Tldraw>`, to run after the defaults. */
export function ContentHandlers(): null {
  const editor = useEditor()
  const toasts = useToasts()
  const msg = useTranslation()
  useEffect(() => {
    bookmarkWithoutFetching(editor)
    uploadBeforePlacing(editor, { toasts, msg })
  }, [editor, toasts, msg])
  return null
}
