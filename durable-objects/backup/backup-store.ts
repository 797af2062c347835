import { type Backup, PART_BYTES } from '../../protocol/operations/backups.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { objectsUnder, removeUnder } from '../bucket.ts'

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
    await this.bucket.put(partKey(id, part), bytes)
  }

  async *read(id: string): AsyncGenerator<Uint8Array> {
    yield await this.part(id, 0)
    for (let part = 1, stored; (stored = await this.bucket.get(partKey(id, part))); part++)
      yield await stored.bytes()
  }

  /** Stores an archive in parts, and returns its size. */
  async write(id: string, archive: AsyncIterable<Uint8Array>): Promise<Pick<Backup, 'parts' | 'bytes'>> {
    const part = new Uint8Array(PART_BYTES)
    let bytes = 0
    for await (let chunk of archive)
      while (chunk.length > 0) {
        const fitting = chunk.subarray(0, PART_BYTES - (bytes % PART_BYTES))
        part.set(fitting, bytes % PART_BYTES)
        chunk = chunk.subarray(fitting.length)
        if ((bytes += fitting.length) % PART_BYTES === 0) await this.putPart(id, bytes / PART_BYTES - 1, part)
      }
    if (bytes % PART_BYTES > 0)
      await this.putPart(id, Math.floor(bytes / PART_BYTES), part.subarray(0, bytes % PART_BYTES))
    return { bytes, parts: Math.ceil(bytes / PART_BYTES) }
  }

  async list(backup: Backup): Promise<void> {
    await this.bucket.put(LISTED + backup.id, JSON.stringify(backup))
  }

  /** Removes the parts left by an interrupted backup or upload. */
  async sweep(): Promise<void> {
    const listed = new Set((await this.all()).map(({ id }) => id))
    for await (const { key, uploaded } of objectsUnder(this.bucket, PARTS))
      if (!listed.has(key.split('/').at(-2)!) && Date.now() - uploaded.getTime() > ABANDONED)
        await this.bucket.delete(key)
  }

  async remove(id: string): Promise<void> {
    await this.bucket.delete(LISTED + id)
    await removeUnder(this.bucket, `${PARTS}${id}/`)
  }
}
