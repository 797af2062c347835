import { AtomMap } from 'tldraw'
import type { LoadedJson } from '../../shapes/icons/files.ts'
import { checked } from '../../protocol/client.ts'

const files = new AtomMap<string, unknown>('icon files')
const requested = new Set<string>()
/** Milliseconds before a file that failed to load is asked for again. */
const RETRY = 5000

async function load(file: string): Promise<void> {
  requested.add(file)
  try {
    files.set(file, await (await fetch(`/fonts/${file}`).then(checked)).json())
  } catch {
    setTimeout(() => void load(file), RETRY)
  }
}

/** A view that asks for a file is drawn again when it arrives. */
export const loadedIconFile: LoadedJson = <T>(file: string): T | undefined => {
  if (!requested.has(file)) void load(file)
  return files.get(file) as T | undefined
}
