import { renameSync, rmSync } from 'node:fs'

/** Writes atomically: `write` makes a temporary file, which then replaces `path`. */
export async function writeViaDraft(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}.${process.pid}.part`
  try {
    await write(draft)
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}
