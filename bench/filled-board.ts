import { createClient } from '../protocol/client.ts'
import { cookieFor } from './peer.ts'
import { fill, type Room } from './writer.ts'

/** A new board of labelled boxes, which a person has drawn. */
export async function filledBoard(origin: string, shapes: number): Promise<Room> {
  const headers = await cookieFor(origin, 'Bench')
  const schema: unknown = await (await fetch(`${origin}/api/schema`)).json()
  const room = { origin, headers, schema, board: (await createClient(origin, headers)('createBoard', {})).id }
  await fill(room, shapes)
  return room
}
