import { openAsBlob, statSync } from 'node:fs'
import { Argument, Option } from 'commander'
import type { Client } from '../../protocol/client.ts'
import { PART_BYTES } from '../../protocol/operations/backups.ts'
import { count } from '../../protocol/wording.ts'
import { asOwner, connect } from '../connection.ts'
import { Failure, failureOf } from '../failure.ts'
import { saveChanged } from '../mirror/sync-now.ts'
import { showProgress } from '../progress.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

async function upload(call: Client, id: string, archive: Blob): Promise<void> {
  // Some browsers unpack what they download.
  if ((await archive.slice(0, 20).text()).startsWith('{"part"'))
    throw new Failure(
      'failed',
      'The archive has been unpacked, and has lost its checksum. Give the .gz file, or gzip this one again.',
    )
  const parts = Math.ceil(archive.size / PART_BYTES) || 1
  for (let part = 0; part < parts; part++) {
    await call('uploadBackup', { id, part, file: archive.slice(part * PART_BYTES, (part + 1) * PART_BYTES) })
    showProgress('Uploading', part + 1, parts)
  }
}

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
      if (file) await upload(call, id, await openAsBlob(file))
      const done = await call('restoreBackup', { id, check }).catch((error: unknown) => {
        if (check || failureOf(error).exit !== 'unreachable') throw error
        throw new Failure(
          'unreachable',
          'The server stopped answering during the restore. If that was cut off, the server undoes it as soon as it runs again. `drawroom backup --list` says how it ended.',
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
