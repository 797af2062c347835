import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import { type TLUiDialogProps, uniqueId } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { LibraryEntry } from '../../protocol/operations/library.ts'
import { count } from '../../protocol/wording.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { call, callOnce, refetchLibrary } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Field, type Fields, Form } from '../ui/form.tsx'
import { JobProgress } from '../ui/job-progress.tsx'
import { Thumbnail } from '../ui/thumbnail.tsx'
import { FolderField } from './folder-choice.tsx'
import { useFolders, useLibrary } from './use-library.ts'

export function CopyDialog({ board, onClose }: TLUiDialogProps & { board: LibraryEntry }): ReactNode {
  const folders = useFolders()
  const cards = useLibrary('describeBoard', { board: board.id }).data?.cards
  // A copy goes on when its reply is lost, so trying again must not start another.
  const attempt = useRef(uniqueId())
  const copy = useMutation({
    async mutationFn({ title, folder = '' }: Fields) {
      const once = callOnce(`${attempt.current} ${fingerprint(title ?? '')}`)
      const { id } = await once('duplicateBoard', { board: board.id, title })
      if (folders && folder !== board.folder) await call('fileBoard', { board: id, folder })
      await refetchLibrary()
    },
    onSuccess: onClose,
  })
  return (
    <Dialog title="Copy this board">
      <Thumbnail src={board.thumbnail} />
      <p>
        The copy gets {count(board.shapes, 'shape')}
        {cards ? `, with ${count(cards, 'card')} among them` : ''}, and the board's images, links and README
        line. Its history, messages, tasks, tours and share links stay with the original.
      </p>
      <Form action={copy}>
        <Field
          label="Title"
          name="title"
          dir="auto"
          autoComplete="off"
          autoFocus
          maxLength={LIMITS.titleLength}
          placeholder={`${board.title} (copy)`}
        />
        <FolderField label="Folder" name="folder" folders={folders} defaultValue={board.folder} />
        {!copy.isIdle && <JobProgress kinds={['copy']} />}
        <button className="button primary">Copy</button>
      </Form>
    </Dialog>
  )
}
