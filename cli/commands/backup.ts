import { createWriteStream, existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { Argument, Option } from 'commander'
import type { Client } from '../../protocol/client.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Backup } from '../../protocol/operations/backups.ts'
import { count, quote } from '../../protocol/wording.ts'
import { asOwner, locate } from '../connection.ts'
import { Failure } from '../failure.ts'
import { showProgress, withJobProgress } from '../progress.ts'
import { report } from '../terminal.ts'
import { writeViaDraft } from '../write-via-draft.ts'
import type { Definition } from './definition.ts'

const sizeOf = ({ boards, bytes }: Backup): string =>
  `${count(boards, 'board')}, ${Math.ceil(bytes / 1024).toLocaleString('en')} KB`

const OUTCOMES = {
  running: 'is running, and boards take no edits meanwhile',
  finished: 'finished',
  undone: 'failed, and the library is as it was before',
}

const listing = ({
  backups,
  restore,
  schedule: { hours, keep, next, error },
}: Output<'listBackups'>): string =>
  [
    hours > 0
      ? `Every ${count(hours, 'hour')}, keeping ${keep}. The next is at ${next}.`
      : 'No backups are scheduled.',
    ...(error ? [error] : []),
    ...(restore
      ? [`The restore that began at ${restore.at} ${OUTCOMES[restore.outcome ?? 'running']}.`]
      : []),
    ...backups.map((each) => `${each.id}  ${each.reason}  ${sizeOf(each)}`),
  ].join('\n')

async function* partsOf(call: Client, { id, parts }: Backup): AsyncGenerator<Uint8Array> {
  for (let part = 0; part < parts; part++) {
    yield await (await call('downloadBackup', { id, part })).bytes()
    showProgress('Downloading', part + 1, parts)
  }
}

export const backup: Definition<{
  file?: string
  id?: string
  list?: boolean
  every?: number
  keep?: number
  force?: boolean
}> = {
  name: 'backup',
  description: 'Write the whole library to one archive, while the server runs.',
  arguments: [new Argument('[file]', 'Default drawroom-TIME.jsonl.gz')],
  options: [
    new Option('--force', 'Overwrite the file'),
    new Option('--list', "List the backups in the server's bucket, and its schedule"),
    new Option('--id <id>', 'Download that one of them'),
    new Option('--every <hours>', 'Have the server back up to its bucket this often; 0 ends that').argParser(
      Number,
    ),
    new Option('--keep <n>', 'With --every: how many to keep').argParser(Number),
  ],
  async run(options) {
    const { id, every, keep } = options
    if (keep !== undefined && every === undefined) throw new Failure('usage', '--keep goes with --every.')
    if (options.file && existsSync(options.file) && !options.force)
      throw new Failure('conflict', `${options.file} is there already. --force overwrites it.`)
    const call = await asOwner(await locate(options))
    if (every !== undefined) await call('scheduleBackups', { hours: every, keep })
    if (options.list || every !== undefined) {
      const all = await call('listBackups', {})
      return report(options, all, listing(all))
    }

    const made = id
      ? (await call('listBackups', {})).backups.find((each) => each.id === id)
      : await withJobProgress(call, 'backup', call('createBackup', {}))
    if (!made)
      throw new Failure('failed', `The server has no backup ${quote(id!)}. --list shows those that it has.`)
    const { file = `drawroom-${made.id.slice(0, 17)}.jsonl.gz` } = options
    try {
      // Readable only by the user, since it holds webhooks' secrets and external servers' tokens.
      await writeViaDraft(file, (draft) =>
        pipeline(partsOf(call, made), createWriteStream(draft, { mode: 0o600, flush: true })),
      )
    } finally {
      if (!id) await call('deleteBackup', { id: made.id })
    }
    report(
      options,
      { file: resolve(file), boards: made.boards, bytes: made.bytes },
      `Wrote ${file}: ${sizeOf(made)}`,
    )
  },
}
