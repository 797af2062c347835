import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { TLUiDialogProps } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { CATEGORIES, type Category, type Folder } from '../../protocol/operations/library.ts'
import { call, refetchLibrary } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Field, type Fields, Form } from '../ui/form.tsx'
import { useUndoToast } from '../ui/use-undo-toast.ts'
import { FolderField } from './folder-choice.tsx'

interface Props extends TLUiDialogProps {
  folders: Folder[]
  /** For a new folder, only `parent` is set. */
  folder: Partial<Folder>
  onDone(id: string): void
}

export function FolderDialog({ folders, folder, onDone, onClose }: Props): ReactNode {
  const { id } = folder
  const offerUndo = useUndoToast()

  async function removeFolder(removed: string): Promise<string> {
    await call('deleteFolder', { id: removed })
    offerUndo(`The folder “${folder.name}” was removed`, async () => {
      await call('restoreFolder', { id: removed })
      await refetchLibrary()
    })
    return folder.parent!
  }
  async function write({ name = '', parent = '', category: chosen, remove }: Fields): Promise<string> {
    const category = chosen as Category | undefined
    if (id && remove) return removeFolder(id)
    const saved = await (id
      ? call('updateFolder', { id, name, parent, category: category ?? 'inherited' })
      : call('createFolder', { name, parent, category }))
    return saved.id
  }
  const save = useMutation({
    mutationFn: write,
    onSuccess(shown) {
      onDone(shown)
      onClose()
      void refetchLibrary()
    },
  })
  return (
    <Dialog title={id ? 'Edit folder' : 'New folder'}>
      <Form action={save}>
        <Field
          label="Name"
          name="name"
          dir="auto"
          autoComplete="off"
          required
          autoFocus
          maxLength={LIMITS.titleLength}
          defaultValue={folder.name}
        />
        <FolderField
          label="Inside"
          name="parent"
          folders={folders.filter((each) => each.id !== id)}
          defaultValue={folder.parent}
        />
        <label>
          Category, which says when its cards are due for review
          <select name="category" defaultValue={folder.category}>
            <option value="">Inherited, or else never</option>
            {Object.entries(CATEGORIES).map(([category, days]) => (
              <option key={category} value={category}>
                {category}: {days ? `every ${days} days` : 'never'}
              </option>
            ))}
          </select>
        </label>
        <button className="button primary">Save</button>
        {id && (
          <button className="button outlined" name="remove" value="yes" formNoValidate>
            Remove the folder, and keep what is in it
          </button>
        )}
      </Form>
    </Dialog>
  )
}
