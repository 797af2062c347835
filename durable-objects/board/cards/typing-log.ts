import { ChangeSet } from '@codemirror/state'
import type { Actor } from '../../../protocol/actor.ts'
import { changeSetBetween, docOf } from '../../../protocol/text-merge.ts'

interface Step {
  /** The hashes of the text before and after. */
  from: string
  to: string
  changes: ChangeSet
}

const KEPT = { texts: 50, steps: 200, typists: 200, inserted: 1000 }

/** Makes a key the newest, and forgets the oldest past a size. */
function touch<Value>(map: Map<string, Value>, key: string, value: Value, size: number): Value {
  map.delete(key)
  map.set(key, value)
  if (map.size > size) map.delete(map.keys().next().value!)
  return value
}

/**
 * The latest edits of the texts that people are typing in. They tell exactly where each letter went, which a diff can
 * only guess. It is only in memory: what it lacks, such as an agent's edit or all before a restart, is found by a diff.
 */
export class TypingLog {
  private readonly steps = new Map<string, Step[]>()
  private readonly actors = new Map<string, Actor>()

  add(key: string, step: Step): void {
    if (step.changes.newLength - step.changes.length > KEPT.inserted) return
    touch(this.steps, key, [...(this.steps.get(key) ?? []), step].slice(-KEPT.steps), KEPT.texts)
  }

  /** The changes from a text, whose hash is `version`, to the present one. */
  changesSince(key: string, base: string, version: string, now: string): ChangeSet {
    let changes = ChangeSet.empty(base.length)
    if (base === now) return changes
    const steps = this.steps.get(key) ?? []
    const first = steps.findLastIndex(({ from }) => from === version)
    for (const step of first < 0 ? [] : steps.slice(first)) {
      if (step.from !== version) break
      changes = changes.compose(step.changes)
      version = step.to
    }
    return changes.compose(changeSetBetween(changes.apply(docOf(base)).toString(), now))
  }

  /** One object for all of a typist's edits, by which the journal takes a run of them as one gesture. */
  actorOf(typist: string, actor: Actor): Actor {
    const key = `${actor.id} ${typist}`
    return touch(this.actors, key, Object.assign(this.actors.get(key) ?? {}, actor), KEPT.typists)
  }
}
