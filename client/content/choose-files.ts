import type { Editor } from 'tldraw'
import { pickFiles } from '../ui/pick-files.ts'

/** Has the person pick files, and takes them as if they were dropped. */
export function chooseFiles(editor: Editor): void {
  void pickFiles(true).then((files) => editor.putExternalContent({ type: 'files', files }))
}
