import { checked } from '../../protocol/client.ts'
import { type Omission, OMISSIONS_HEADER } from '../../protocol/omissions.ts'

/** Milliseconds in which a browser starts to save a file. */
const SAVING_TIME = 60_000

export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), SAVING_TIME)
}

/** Saves a file of the server's, and returns what it lacks. A plain link would not tell the page of a failure. */
export async function fetchAndSave(path: string): Promise<Omission[]> {
  const response = await fetch(path).then(checked)
  const [, name = ''] = response.headers.get('content-disposition')?.split("filename*=UTF-8''") ?? []
  saveFile(await response.blob(), decodeURIComponent(name))
  return JSON.parse(response.headers.get(OMISSIONS_HEADER) ?? '[]') as Omission[]
}
