import { join } from 'node:path'
import { z } from 'zod'
import { fingerprint } from '../../protocol/fingerprint.ts'
import type { Connection } from '../connection.ts'
import { serverOf } from '../current-board.ts'
import { readNote, writeNote } from '../files.ts'
import { withLock } from '../lock.ts'
import { makeDataFolder } from '../project.ts'

/** A card and its file, as they were at the last accepted update. */
const cardSchema = z.object({
  id: z.string(),
  path: z.string(),
  digest: z.string(),
  identity: z.string(),
  /** An image or a video is not a card, and has no title. */
  isMedia: z.boolean(),
  isDeleted: z.boolean(),
  /** What the file imports, as it is written. */
  imports: z.array(z.string()),
  /** The cards that it has been given an arrow to. */
  arrows: z.array(z.string()),
})

export type Card = z.infer<typeof cardSchema>

/** Reads and updates a board's followed cards under a lock, since several commands may follow files on one board. */
export async function changeCards<Result>(
  connection: Connection,
  board: string,
  change: (cards: Card[], save: () => void) => Promise<Result>,
): Promise<Result> {
  const { data } = connection.project
  makeDataFolder(data)
  const name = join(data, `follow-${board}-${fingerprint(serverOf(connection))}`)
  return withLock(`${name}.lock`, async () => {
    const cards = readNote(`${name}.json`, z.array(cardSchema)) ?? []
    let saved = JSON.stringify(cards)
    const save = (): void => {
      if (JSON.stringify(cards) !== saved) writeNote(`${name}.json`, cards)
      saved = JSON.stringify(cards)
    }
    return change(cards, save).finally(save)
  })
}
