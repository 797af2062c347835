import { useMutation } from '@tanstack/react-query'
import { Fragment, type ReactNode } from 'react'
import type { TLUiDialogProps } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { LibraryEntry } from '../../protocol/operations/library.ts'
import { count } from '../../protocol/wording.ts'
import { BoardPrivacy } from '../access/privacy.tsx'
import { useServer } from '../access/server-context.ts'
import { call, refetchLibrary } from '../api.ts'
import { PolicyField } from '../steering/policy.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox, Field, type Fields, Form } from '../ui/form.tsx'
import { PlaceLink } from '../ui/place-link.tsx'
import { Thumbnail } from '../ui/thumbnail.tsx'
import { ago } from './ago.ts'
import { FolderField } from './folder-choice.tsx'
import { useFolders, useLibrary } from './use-library.ts'

type Props = TLUiDialogProps & { board: LibraryEntry }

const ifChanged = <Value,>(now: Value, before: Value): Value | undefined => (now === before ? undefined : now)

function Filing({
  board,
  summary,
  policy: known,
  onClose,
}: Props & { summary?: string; policy?: string }): ReactNode {
  const folders = useFolders()
  const save = useMutation({
    // Send only the changed fields, since an agent may have changed the others meanwhile.
    async mutationFn({ readme = '', folder = '', policy = '', pinned }: Fields) {
      await call('fileBoard', {
        board: board.id,
        readme: ifChanged(readme, board.readme),
        folder: folders && ifChanged(folder, board.folder),
        policy: known === undefined ? undefined : ifChanged(policy, known),
        pinned: ifChanged(!!pinned, board.pinned),
      })
      await refetchLibrary()
    },
    onSuccess: onClose,
  })
  return (
    <Form action={save}>
      <Field
        label="README line, which says what the board is for"
        name="readme"
        dir="auto"
        autoComplete="off"
        defaultValue={board.readme}
        maxLength={LIMITS.readmeLength}
        placeholder={summary}
      />
      {known !== undefined && <PolicyField policy={known} />}
      <FolderField label="Folder" name="folder" folders={folders} defaultValue={board.folder} />
      <Checkbox
        label="Pin it, so that agents get a brief of it"
        name="pinned"
        defaultChecked={board.pinned}
      />
      <button className="button primary">Save</button>
    </Form>
  )
}

export function DetailsDialog({ board, onClose }: Props): ReactNode {
  const { isEditor } = useServer()
  const { id, title, thumbnail, readme, shapes, createdAt, updatedAt, trashedAt } = board
  const {
    cards,
    summary,
    policy,
    source,
    backlinks = [],
  } = useLibrary('describeBoard', { board: id }).data ?? {}
  const linking = [...new Map(backlinks.map((place) => [place.url, place])).values()]
  return (
    <Dialog title="Board details">
      <Thumbnail src={thumbnail} />
      <div>
        <p dir="auto">
          <strong>{title}</strong>
        </p>
        <p className="quiet">
          {count(shapes, 'shape')}
          {!!cards && ` · ${count(cards, 'card')}`} · made {ago(createdAt)} · changed {ago(updatedAt)}
        </p>
      </div>
      {isEditor ? <Filing {...{ board, summary, policy, onClose }} /> : readme && <p dir="auto">{readme}</p>}
      <BoardPrivacy board={id} />
      {source && (
        <p>
          Copied from <PlaceLink place={source} />
        </p>
      )}
      {linking.length > 0 && (
        <p>
          Linked from{' '}
          {linking.map((place, i) => (
            <Fragment key={place.url}>
              {i > 0 && ', '}
              <PlaceLink place={place} />
            </Fragment>
          ))}
        </p>
      )}
      {!trashedAt && (
        <p>
          <a className="place" href={`/graph?focus=${id}`}>
            Show in the graph
          </a>
        </p>
      )}
    </Dialog>
  )
}
