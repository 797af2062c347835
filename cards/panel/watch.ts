import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { STATE_ACTIONS } from './catalog.ts'

export type Watch = Record<string, { action: string; params?: Record<string, unknown> }[]>

const partsOf = (path: string): string[] => path.split('/').filter(Boolean)

/** Whether one path is within the other. */
const overlap = (a: string[], b: string[]): boolean => a.every((part, i) => i >= b.length || part === b[i])

/** Throws unless every watcher acts only on the panel's state, and none can set itself off again. */
export function checkWatchers(elements: Record<string, { watch?: Watch }>): void {
  const watchers = Object.entries(elements).flatMap(([key, { watch = {} }]) =>
    Object.entries(watch).map(([path, actions]) => {
      const place = `elements.${key}.watch`
      const writes = actions.flatMap(({ action, params: { statePath, clearStatePath } = {} }) => {
        if (!STATE_ACTIONS.some((each) => each === action))
          throw new Problem(
            'bad_input',
            `${place}: only a press can ${action === 'submit' ? action : 'run a command'}, so that nothing is sent while a person types. Use ${STATE_ACTIONS.join(', ')}.`,
          )
        const paths = [statePath, ...(clearStatePath === undefined ? [] : [clearStatePath])]
        if (!paths.every((each) => typeof each === 'string'))
          throw new Problem('bad_input', `${place}: give "statePath" as a plain path.`)
        return paths.map(partsOf)
      })
      return { place, path, reads: partsOf(path), writes }
    }),
  )
  if (watchers.flatMap(({ writes }) => writes).length > LIMITS.panelWatchers)
    throw new Problem('too_large', `a panel's watchers have ${LIMITS.panelWatchers} actions at most.`)
  const next = new Map(
    watchers.map((from) => [
      from,
      watchers.filter(({ reads }) => from.writes.some((path) => overlap(path, reads))),
    ]),
  )
  for (const watcher of watchers) {
    // A set is iterated as it grows.
    const reached = new Set(next.get(watcher))
    for (const each of reached) for (const after of next.get(each)!) reached.add(after)
    if (reached.has(watcher))
      throw new Problem(
        'bad_input',
        `${watcher.place}: its actions lead to a change of ${quote(watcher.path)}, which would set them off for ever.`,
      )
  }
}
