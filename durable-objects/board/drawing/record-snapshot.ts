import { RpcTarget } from 'cloudflare:workers'
import type { TLRecord } from '@tldraw/tlschema'
import { type Outcome, Problem, settle } from '../../../protocol/problem.ts'
import type { Core } from '../core/core.ts'
import type { Write } from '../core/hooks.ts'

export type SnapshotDeps = Pick<Core, 'sql' | 'hooks' | 'sockets'>

/** Characters of records in one step: a millisecond or two of work. */
const STEP_LENGTH = 64_000

/**
 * Records as they were when it was made, to be read in steps while the board goes on taking edits. It copies
 * only those that are changed meanwhile. Its reader must dispose of it.
 */
export class RecordSnapshot extends RpcTarget {
  readonly #deps: SnapshotDeps
  readonly #ids: string[]
  readonly #replaced = new Map<string, TLRecord | undefined>()

  readonly #keepReplaced = ({ proposal }: Write): void => {
    for (const [id, { before }] of proposal.changes)
      if (!this.#replaced.has(id)) this.#replaced.set(id, before)
  }

  /** By default it has all of the board's records. */
  constructor(deps: SnapshotDeps, ids?: string[]) {
    super()
    this.#deps = deps
    this.#ids =
      ids ??
      (JSON.parse(
        deps.sql.value('SELECT json_group_array(id) FROM (SELECT id FROM documents ORDER BY id)'),
      ) as string[])
    deps.hooks.onCommit.push(this.#keepReplaced)
  }

  /** The JSON of the next records from the one at `start`, or of none at the end. */
  read(start: number): Promise<Outcome<string[]>> {
    return settle(async () => {
      // Calls within one process never wait for the network, so without a timer no socket would get its turn.
      if (start > 0) await scheduler.wait(0)
      if (this.#deps.sockets.room.isClosed())
        throw new Problem('stale', 'The board was deleted or restored while it was read.')
      const texts: string[] = []
      let length = 0
      for (let at = start; at < this.#ids.length && length < STEP_LENGTH; at++) {
        texts.push(this.#textOf(this.#ids[at]!))
        length += texts.at(-1)!.length
      }
      return texts
    })
  }

  [Symbol.dispose](): void {
    const { onCommit } = this.#deps.hooks
    if (onCommit.includes(this.#keepReplaced)) onCommit.splice(onCommit.indexOf(this.#keepReplaced), 1)
  }

  #textOf(id: string): string {
    const replaced = this.#replaced.get(id)
    return replaced
      ? JSON.stringify(replaced)
      : this.#deps.sql.value('SELECT CAST(state AS TEXT) FROM documents WHERE id = ?', id)
  }
}
