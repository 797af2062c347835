import type { ReactNode } from 'react'
import { useToasts } from 'tldraw'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import type { Backup } from '../../protocol/operations/backups.ts'
import { uploadArchive } from '../../protocol/upload-archive.ts'
import { count } from '../../protocol/wording.ts'
import { GrantRow } from '../access/grant-row.tsx'
import { refetchGrants, useAccess } from '../access/use-access.ts'
import { call } from '../api.ts'
import { JobProgress } from '../ui/job-progress.tsx'
import { pickFiles } from '../ui/pick-files.ts'
import { saveFile } from '../ui/save-file.ts'
import { useConfirm } from '../ui/use-confirm.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { Section } from './section.tsx'

const REASONS: Record<Backup['reason'], string> = {
  asked: 'Made by hand',
  scheduled: 'Scheduled',
  replaced: 'From before a restore',
}
const PERIODS: Record<number, string> = { 0: 'Never', 1: 'Every hour', 24: 'Every day', 168: 'Every week' }

const timeOf = (at: string): string =>
  new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })

async function download({ id, parts }: Backup): Promise<void> {
  const blobs = []
  for (let part = 0; part < parts; part++) blobs.push(await call('downloadBackup', { id, part }))
  saveFile(new Blob(blobs, { type: 'application/gzip' }), `drawroom-${id}.gz`)
}

/** Checks a backup, and then asks whether to restore it. */
function useRestore(): (id: string) => Promise<void> {
  const confirm = useConfirm()
  const { addToast } = useToasts()
  return async (id) => {
    const { at, boards } = await call('restoreBackup', { id, check: true })
    confirm({
      title: 'Replace the whole library?',
      detail: `This backup has ${count(boards, 'board')}, from ${timeOf(at)}. The library as it is now is backed up first, so you can go back.`,
      verb: 'Restore',
      job: 'restore',
      async run() {
        await call('restoreBackup', { id }).finally(refetchGrants)
        addToast({ severity: 'success', title: 'The library was restored' })
      },
    })
  }
}

function BackupRow({ backup }: { backup: Backup }): ReactNode {
  const { id, at, reason, boards, bytes } = backup
  const confirm = useConfirm()
  const save = useLibraryAction('The backup was not downloaded', download)
  const restore = useLibraryAction('The backup cannot be restored', useRestore())
  const remove = (): void =>
    confirm({
      title: 'Delete this backup?',
      detail: `It is from ${timeOf(at)}. This cannot be undone.`,
      verb: 'Delete',
      run: () => call('deleteBackup', { id }).then(refetchGrants),
    })
  const button = (verb: string, onClick: () => void, isBusy = false): ReactNode => (
    <button
      type="button"
      className="button outlined"
      aria-label={`${verb}: ${timeOf(at)}`}
      aria-busy={isBusy}
      onClick={onClick}
    >
      {verb}
    </button>
  )
  return (
    <GrantRow
      title={timeOf(at)}
      facts={[REASONS[reason], count(boards, 'board'), `${Math.ceil(bytes / 1024).toLocaleString('en')} KB`]}
    >
      {button('Download', () => save.mutate(backup), save.isPending)}
      {button('Restore', () => restore.mutate(id), restore.isPending)}
      {button('Delete', remove)}
    </GrantRow>
  )
}

export function Backups(): ReactNode {
  const { data, error } = useAccess('listBackups')
  const restore = useRestore()
  const create = useLibraryAction('No backup was made', () => call('createBackup', {}).then(refetchGrants))
  const schedule = useLibraryAction('The schedule was not changed', (hours: number) =>
    call('scheduleBackups', { hours }).then(refetchGrants),
  )
  // A later backup removes the upload.
  const upload = useLibraryAction('The file cannot be restored', async (file: File) => {
    const id = `upload-${crypto.randomUUID()}`
    await uploadArchive(call, id, file)
    await restore(id)
  })
  const { hours = 0, keep, error: failure } = data?.schedule ?? {}
  return (
    <Section id="backups" title="Backups" error={error}>
      <p className="quiet">
        A backup holds every board, private ones too, but no members, links or tokens. It is in the server’s
        own storage until you download it.
        {hours > 0 && ` The last ${keep} scheduled ones are kept.`}
      </p>
      {failure && <p role="alert">The last scheduled backup failed. {failure}</p>}
      {data?.restore?.outcome === 'undone' && (
        <p role="alert">The restore of {timeOf(data.restore.at)} did not finish, and was undone.</p>
      )}
      {data?.restore?.outcome === 'finished' && (
        <p>The last restore, begun on {timeOf(data.restore.at)}, has finished.</p>
      )}
      <ul className="grants" aria-labelledby="backups">
        {data?.backups.map((backup) => (
          <BackupRow key={backup.id} backup={backup} />
        ))}
      </ul>
      <JobProgress kinds={['backup', 'check', 'restore']} onEnd={refetchGrants} />
      <div className="form settings-line">
        <label>
          Back up by itself
          <select
            value={schedule.isPending ? schedule.variables : hours}
            onChange={({ target }) => schedule.mutate(Number(target.value))}
          >
            <SelectOptions of={Object.entries({ [hours]: `Every ${hours} hours`, ...PERIODS })} />
          </select>
        </label>
        <button className="button primary" onClick={() => create.mutate()}>
          {create.isPending ? 'Backing up…' : 'Back up now'}
        </button>
        <button
          className="button outlined"
          onClick={() => void pickFiles(false).then(([file]) => file && upload.mutate(file))}
        >
          {upload.isPending ? 'Checking…' : 'Restore a file…'}
        </button>
      </div>
    </Section>
  )
}
