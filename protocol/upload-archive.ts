import type { Client } from './client.ts'
import { PART_BYTES } from './operations/backups.ts'
import { Problem } from './problem.ts'

/** Uploads a backup in parts, so that it can be restored by `id`. */
export async function uploadArchive(
  call: Client,
  id: string,
  archive: Blob,
  onProgress?: (done: number, parts: number) => void,
): Promise<void> {
  // Some browsers unpack what they download.
  if ((await archive.slice(0, 20).text()).startsWith('{"part"'))
    throw new Problem(
      'bad_file',
      'The archive has been unpacked, and has lost its checksum. Give the .gz file, or gzip this one again.',
    )
  const parts = Math.ceil(archive.size / PART_BYTES) || 1
  for (let part = 0; part < parts; part++) {
    await call('uploadBackup', { id, part, file: archive.slice(part * PART_BYTES, (part + 1) * PART_BYTES) })
    onProgress?.(part + 1, parts)
  }
}
