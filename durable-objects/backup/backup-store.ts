import type { Backup } from '../../protocol/operations/backups.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { objectsUnder, putIfNew, putOver, removeSomeUnder } from '../bucket.ts'
import { failureOf } from '../name-failures.ts'

const PARTS = 'backups/parts/'
const ABANDONED = 86_400_000
const partKey = (id: string, part: number): string => `${PARTS}${id}/${String(part).padStart(6, '0')}`
const LISTED = 'backups/list/'

/** Backups in R2. One is listed once all its parts are there. */
export class BackupStore {
  constructor(private readonly bucket: R2Bucket) {}

  /** Newest first. */
  async all(): Promise<Backup[]> {
    const backups: Backup[] = []
    for await (const { key } of objectsUnder(this.bucket, LISTED))
      backups.push(...[(await (await this.bucket.get(key))?.json<Backup>()) ?? []].flat())
    return backups.toSorted((a, b) => b.at.localeCompare(a.at))
  }

  async part(id: string, part: number): Promise<Uint8Array<ArrayBuffer>> {
    const stored = await this.bucket.get(partKey(id, part))
    if (!stored)
      throw new Problem(
        'not_found',
        `there is no ${part > 0 ? `part ${part} of a ` : ''}backup ${quote(id)}.`,
        'id',
      )
    return (await stored.bytes()) as Uint8Array<ArrayBuffer>
  }

  async putPart(id: string, part: number, bytes: Uint8Array): Promise<void> {
    if (await this.bucket.head(LISTED + id))
      throw new Problem('taken', 'a backup of the server has it.', 'id')
    await putOver(this.bucket, partKey(id, part), bytes)
  }

  /** A failure of R2 is thrown as `unavailable`, so that it is not taken for damage to the archive. */
  async *read(id: string): AsyncGenerator<Uint8Array> {
    const fail = failureOf('storage')
    yield await this.part(id, 0).catch(fail)
    for (let part = 1, stored; (stored = await this.bucket.get(partKey(id, part)).catch(fail)); part++)
      yield await stored.bytes().catch(fail)
  }

  /** Stores a part with a note, unless it is there already. Returns the note of the one that is there. */
  async addPart<Note>(id: string, part: number, bytes: Uint8Array, note: Note): Promise<Note> {
    const customMetadata = { note: JSON.stringify(note) }
    const stored = await putIfNew(this.bucket, partKey(id, part), bytes, { customMetadata })
    return JSON.parse(stored.customMetadata!.note!) as Note
  }

  async list(backup: Backup): Promise<void> {
    await putIfNew(this.bucket, LISTED + backup.id, JSON.stringify(backup))
  }

  /** The ids of the backups and uploads that were interrupted over a day ago. */
  async abandoned(): Promise<string[]> {
    const listed = new Set<string>()
    for await (const { key } of objectsUnder(this.bucket, LISTED)) listed.add(key.slice(LISTED.length))
    const { delimitedPrefixes } = await this.bucket.list({ prefix: PARTS, delimiter: '/' })
    const ids: string[] = []
    for (const prefix of delimitedPrefixes) {
      const id = prefix.slice(PARTS.length, -1)
      if (listed.has(id)) continue
      const { objects } = await this.bucket.list({ prefix })
      if (objects.every(({ uploaded }) => Date.now() - uploaded.getTime() > ABANDONED)) ids.push(id)
    }
    return ids
  }

  async remove(id: string): Promise<void> {
    await this.bucket.delete(LISTED + id)
    while (await removeSomeUnder(this.bucket, `${PARTS}${id}/`));
  }
}
