import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useToasts, useValue } from 'tldraw'
import { saveFile } from '../ui/save-file.ts'
import { undoToast } from '../ui/toasts.ts'
import { filesOf } from './unsent-files.ts'
import {
  discardUnsent,
  type Entry,
  leftUnsent,
  noteUnsentChange,
  putUnsent,
  unsentVersion,
} from './unsent-store.ts'
import './sync.css'

export function downloadUnsent(entries: Entry[]): void {
  for (const file of entries.flatMap(([, unsent]) => filesOf(unsent))) saveFile(file, file.name)
}

interface Props {
  /** The open board. Only its refused edits are shown, since the rest are being sent. */
  board?: string
}

/** Tells the person of edits that this browser has but the board lacks, and offers to download or discard them. */
export function UnsentNotice({ board }: Props): ReactNode {
  const { addToast } = useToasts()
  const { data = [] } = useQuery({
    queryKey: ['unsent', useValue(unsentVersion)],
    queryFn: leftUnsent,
    placeholderData: (earlier) => earlier,
  })
  const shown = data.filter(([, unsent]) => !board || (unsent.board === board && unsent.refusal))

  async function discard(entries: Entry[]): Promise<void> {
    await discardUnsent(entries)
    const putBack = (): void =>
      void Promise.all(entries.map((entry) => putUnsent(...entry))).then(noteUnsentChange)
    addToast(undoToast('The edits were discarded', putBack))
  }

  return [...Map.groupBy(shown, ([, unsent]) => unsent.board)].map(([id, entries]) => {
    const { title, refusal } = entries.at(-1)![1]
    const isWaiting = entries.some(([, unsent]) => !unsent.refusal)
    return (
      <div key={id} className="unsent" role="status">
        <p>
          <strong>Some of your edits {board ? '' : `to “${title}” `}were not saved.</strong>{' '}
          {isWaiting ? 'This browser has them, and sends them if you can open the board again.' : refusal}
        </p>
        {isWaiting && location.pathname !== `/b/${id}` && (
          <a className="button small primary" href={`/b/${id}`}>
            Open the board
          </a>
        )}
        {entries.some(([, unsent]) => filesOf(unsent).length > 0) && (
          <button className="button small outlined" onClick={() => downloadUnsent(entries)}>
            Download them
          </button>
        )}
        <button className="button small" onClick={() => void discard(entries)}>
          Discard
        </button>
      </div>
    )
  })
}
