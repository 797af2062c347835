import type { Editor } from 'tldraw'

/** Has the person pick files, and takes them as if they were dropped. */
export function chooseFiles(editor: Editor): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true })
  input.addEventListener(
    'change',
    () => void editor.putExternalContent({ type: 'files', files: [...input.files!] }),
  )
  input.click()
}
