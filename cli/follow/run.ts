import type { Client } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { count, quote } from '../../protocol/wording.ts'
import { reconnected } from '../connection.ts'
import { boardToChange, namedBoard } from '../current-board.ts'
import { EXIT, Failure } from '../failure.ts'
import { connectAndSync, saveChanged } from '../mirror/sync-now.ts'
import type { Options } from '../options.ts'
import { findProject } from '../project.ts'
import { print, printJson, report, warn } from '../terminal.ts'
import type { Event, Follower } from './follower.ts'
import { keepFollowing } from './watch.ts'
import { list, rootsOf } from './listing.ts'
import { runPass } from './pass.ts'
import { tooMany } from './plan.ts'
import { pointCard } from './point-card.ts'
import { FailureBackoff } from './failure-backoff.ts'

export interface FollowOptions {
  paths: string[]
  card?: string
  once?: boolean
  kind?: 'diagram'
}

interface Refusal {
  event: 'failed'
  path: string
  error: { code: string; detail: string }
}

function textOf({ event, path, id, from, repairs = [] }: Event): string {
  const lines: Record<Event['event'], string> = {
    created: `Created ${id}`,
    updated: `Updated ${path}`,
    renamed: `Renamed ${from} to ${path}`,
    deleted: `${path} is deleted. Its card stays.`,
    released: `${id} no longer follows ${path}.`,
  }
  return [lines[event], ...repairs.map((repair) => `Repaired: ${repair}`)].join('\n')
}

export async function runFollow(options: Options & FollowOptions): Promise<void> {
  const roots = rootsOf(options.paths)
  if (options.card && (roots.folders.length > 0 || roots.files.size !== 1))
    throw new Failure('usage', '--card takes one file.')
  const { size } = list(findProject(options).root, roots)
  if (size > LIMITS.followedFiles) throw tooMany(size)

  const connection = await connectAndSync(options)
  const { id, title, url } = await namedBoard(connection, options, boardToChange)
  const call: Client = async (name, input) => (await reconnected(connection))(name, input)
  const changes: (Event | Refusal)[] = []
  const emit = (change: Event | Refusal): void => {
    if (options.once) changes.push(change)
    else if (options.json) printJson({ board: id, ...change })
  }
  const follower: Follower = {
    connection,
    board: { id, call },
    roots,
    drawsSources: options.kind === 'diagram',
    seen: new Map(),
    absent: new Set(),
    backoff: new FailureBackoff((path, { code, message, exit }) => {
      emit({ event: 'failed', path, error: { code, detail: message } })
      warn(`${path}: ${message}`)
      if (options.once) process.exitCode = EXIT[exit].code
    }),
    tell(event) {
      emit(event)
      if (!options.json) print(textOf(event))
    },
  }
  if (options.card) await pointCard(follower, options.card)

  if (options.once) {
    const files = await runPass(follower)
    await saveChanged(connection, id)
    return report(
      options,
      { board: id, url, files, changes },
      `${count(files, 'file')} on ${quote(title)}.\n${url}`,
    )
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit())
  await keepFollowing(follower, (files) =>
    warn(`Following ${count(files, 'file')} on ${quote(title)}, until Ctrl-C.\n${url}`),
  )
}
