import { z } from 'zod'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import type { ExportedFile } from './export.ts'

/** A backup is stored and sent in parts of at most this size, so no request is large. Joined, they are one gzip file. */
export const PART_BYTES = 4 * 1024 * 1024

const OWNER = { role: 'owner', personOnly: true, allBoards: true, exact: true } as const
const BACKUP = '/api/backups/{id}'

const named = z.strictObject({ id: z.string().regex(/^[\w-]{1,80}$/, 'must be letters, digits and hyphens') })
const ofPart = named.extend({ part: z.int().min(0).max(999_999).describe('From 0') })

const backup = z.object({
  id: z.string(),
  reason: z
    .enum(['asked', 'scheduled', 'replaced'])
    .describe('`replaced` is what was there before a restore'),
  at: z.iso.datetime(),
  boards: z.number(),
  parts: z.number(),
  bytes: z.number(),
})

const plan = z.object({
  hours: z.number(),
  keep: z.number(),
  next: z.iso.datetime().optional(),
  error: z.string().optional().describe('Why the last one failed'),
})

const lastRestore = z.object({
  id: z.string().describe("The archive's"),
  at: z.iso.datetime(),
  replaced: z.string().optional().describe('The backup of the library as it was before'),
  outcome: z
    .enum(['finished', 'undone'])
    .optional()
    .describe('Missing while it runs. One that fails is undone'),
})

export type LastRestore = z.infer<typeof lastRestore>
export type Backup = z.infer<typeof backup>

export const backupContracts = {
  createBackup: contract({
    ...OWNER,
    description: "Write the whole library to the server's bucket.",
    route: 'POST /api/backups',
    runsOn: 'worker',
    output: backup,
  }),

  listBackups: contract({
    ...OWNER,
    description:
      "List the backups in the server's bucket, newest first, with the schedule and the last restore.",
    route: 'GET /api/backups',
    runsOn: 'worker',
    output: z.object({ backups: z.array(backup), schedule: plan, restore: lastRestore.optional() }),
  }),

  downloadBackup: contract({
    ...OWNER,
    description: 'Download one part of a backup.',
    route: `GET ${BACKUP}`,
    runsOn: 'worker',
    input: ofPart,
    output: z.custom<ExportedFile>(),
    produces: ['application/octet-stream'],
    example: { id: '$BACKUP_ID', part: 0 },
    exampleFile: 'library.gz',
  }),

  uploadBackup: contract({
    ...OWNER,
    description: 'Upload one part of an archive, under an id of your own, to restore it.',
    route: `PUT ${BACKUP}`,
    runsOn: 'worker',
    consumes: ['application/octet-stream'],
    input: ofPart,
    output: z.object({ bytes: z.number() }),
    example: { id: 'mine', part: 0 },
    exampleFile: 'library.gz',
  }),

  restoreBackup: contract({
    ...OWNER,
    description: 'Check a backup, back up the library as it is, and then replace the library with it.',
    route: `POST ${BACKUP}/restore`,
    runsOn: 'worker',
    input: named.extend({ check: z.boolean().optional().describe('Only check it') }),
    output: z.object({
      at: z.iso.datetime(),
      boards: z.number(),
      uploads: z.number(),
      replaced: backup.optional(),
    }),
    example: { id: 'mine', check: true },
  }),

  deleteBackup: contract({
    ...OWNER,
    description: "Remove a backup from the server's bucket.",
    route: `DELETE ${BACKUP}`,
    runsOn: 'worker',
    freesDisk: true,
    input: named,
    output: z.object({ deleted: z.string() }),
    example: { id: 'mine' },
  }),

  scheduleBackups: contract({
    ...OWNER,
    description: 'Have the server back up to its bucket by itself. The first is made at once.',
    route: 'PUT /api/backup-schedule',
    runsOn: 'worker',
    input: z.strictObject({
      hours: z
        .int()
        .min(0)
        .max(24 * 365)
        .describe('Between two; 0 for none'),
      keep: z.int().min(1).max(LIMITS.keptBackups).optional().describe('How many; at first 7'),
    }),
    output: plan,
    example: { hours: 0, keep: 14 },
  }),
}
