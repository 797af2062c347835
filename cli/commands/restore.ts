import { openAsBlob, statSync } from 'node:fs'
import { Argument, Option } from 'commander'
import { uploadArchive } from '../../protocol/upload-archive.ts'
import { count } from '../../protocol/wording.ts'
import { asOwner, connect } from '../connection.ts'
import { Failure, failureOf } from '../failure.ts'
import { saveChanged } from '../mirror/sync-now.ts'
import { showProgress, withJobProgress } from '../progress.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const restore: Definition<{ file?: string; id?: string; check?: boolean }> = {
  name: 'restore',
  description:
    "Replace the whole library with an archive. It is checked first, and what it replaces is kept in the server's bucket.",
  arguments: [new Argument('[file]', 'An archive from `drawroom backup`')],
  options: [
    new Option('--id <id>', "A backup in the server's bucket, in place of a file"),
    new Option('--check', 'Only check it'),
  ],
  async run(options) {
    const { file, check, id = `upload-${crypto.randomUUID()}` } = options
    if (!file === !options.id) throw new Failure('usage', 'Give an archive, or else --id.')
    if (file && !statSync(file).isFile()) throw new Failure('failed', `${file} is not a file.`)
    const connection = await connect(options)
    const call = await asOwner(connection)
    try {
      if (file)
        await uploadArchive(call, id, await openAsBlob(file), (done, parts) =>
          showProgress('Uploading', done, parts),
        )
      const reply = call('restoreBackup', { id, check })
      const done = await withJobProgress(call, check ? 'check' : 'restore', reply).catch((error: unknown) => {
        if (check || failureOf(error).exit !== 'unreachable') throw error
        throw new Failure(
          'unreachable',
          'The server stopped answering during the restore. It goes on with it as soon as it runs again. `drawroom backup --list` says how it ended.',
        )
      })
      const held = `${count(done.boards, 'board')} and ${count(done.uploads, 'upload')}, from ${done.at}`
      if (done.replaced) await saveChanged(connection)
      report(
        options,
        done,
        done.replaced
          ? `Restored ${held}.\nTo go back: drawroom restore --id ${done.replaced.id}`
          : `The archive is whole: ${held}.`,
      )
    } finally {
      // Ignore a failure, which must not hide the restore's. A later backup removes any leftover upload.
      if (file) await call('deleteBackup', { id }).catch(() => {})
    }
  },
}
