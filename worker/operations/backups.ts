import { restoring } from '../../durable-objects/backup/restoring.ts'
import { BackupStore } from '../../durable-objects/backup/backup-store.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Call, Handler } from './call.ts'
import { runJob } from './jobs.ts'

/** Meanwhile the library is partly replaced, and the way back must not be deleted. */
async function refuseWhileRestoring({ env }: Call): Promise<void> {
  const last = await workspaceOf(env).lastRestore()
  if (last && !last.outcome) throw restoring()
}

export const createBackup = (call: Call): Promise<Output<'createBackup'>> =>
  runJob(call, (jobs, request) => jobs.backUp(request))

export const listBackups = async ({ env }: Call): Promise<Output<'listBackups'>> => ({
  backups: await new BackupStore(env.UPLOADS).all(),
  schedule: await workspaceOf(env).backupPlan(),
  restore: await workspaceOf(env).lastRestore(),
})

export const downloadBackup: Handler<'downloadBackup'> = async ({ env }, { id, part }) => ({
  name: `${id}.${part}`,
  type: 'application/octet-stream',
  bytes: await new BackupStore(env.UPLOADS).part(id, part),
})

export const uploadBackup: Handler<'uploadBackup'> = async (
  { env, file = new Uint8Array() },
  { id, part },
) => {
  await new BackupStore(env.UPLOADS).putPart(id, part, file)
  return { bytes: file.length }
}

export const restoreBackup: Handler<'restoreBackup'> = (call, { id, check }) =>
  runJob(call, (jobs, request) => (check ? jobs.check(request, id) : jobs.restore(request, id, call.origin)))

export const deleteBackup: Handler<'deleteBackup'> = async (call, { id }) => {
  await refuseWhileRestoring(call)
  await new BackupStore(call.env.UPLOADS).remove(id)
  return { deleted: id }
}

export const scheduleBackups: Handler<'scheduleBackups'> = ({ env }, input) =>
  workspaceOf(env).backupPlan(input)
