import { checked } from '../../protocol/client.ts'
import { uploadsPath } from '../../protocol/uploads.ts'

export async function upload(board: string, body: Blob): Promise<string> {
  const response = await fetch(`${uploadsPath(board)}/files`, { method: 'POST', body }).then(checked)
  return ((await response.json()) as { id: string }).id
}

export const download = (board: string, id: string): Promise<Response> =>
  fetch(`${uploadsPath(board)}/${id}`).then(checked)
