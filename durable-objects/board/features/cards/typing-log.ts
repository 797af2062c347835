import { ChangeSet } from '@codemirror/state'
import type { Actor } from '../../../../protocol/actor.ts'
import { changeSetBetween, listOf } from '../../../../protocol/text-merge.ts'

/** A text with its hash. */
export interface Hashed {
  text: string
  hash: string
}

interface Log {
  latest: Hashed
  /** Each leads from the text with that hash to the next step's, and the last to `latest`. */
  steps: { from: string; changes: ChangeSet }[]
}

interface Typist {
  /** One object for all their edits, by which the journal takes a run of them as one gesture. */
  actor: Actor
  /** Others' changes that their last batch was answered with, in case they send it again. */
  answer?: { edit: number; theirs: ChangeSet }
}

/** `length` is of all the texts together. A step that inserts more than `inserted` starts its log anew. */
const KEPT = { length: 4_000_000, texts: 50, steps: 200, inserted: 5000, typists: 100 }

const insertedBy = (changes: ChangeSet): number =>
  listOf(changes).reduce((sum, { insert }) => sum + insert.length, 0)

/**
 * The latest edits of the texts that people are typing in. They tell exactly where each letter went, which a diff can
 * only guess. It is only in memory: what it lacks, such as an agent's edit or all before a restart, is found by a diff.
 */
export class TypingLog {
  private readonly logs = new Map<string, Log>()
  private readonly typists = new Map<string, Typist>()

  /** Notes a text as it is now, and if they are known the changes that led there from the last that was noted. */
  note(key: string, now: Hashed, known?: ChangeSet): void {
    const log = this.logs.get(key)
    if (log?.latest.hash === now.hash) return
    const step = log && {
      from: log.latest.hash,
      changes: known ?? changeSetBetween(log.latest.text, now.text),
    }
    const steps =
      step && insertedBy(step.changes) <= KEPT.inserted ? [...log.steps, step].slice(-KEPT.steps) : []
    this.logs.delete(key)
    this.logs.set(key, { latest: now, steps })
    let length = 0
    for (const [i, [each, { latest }]] of [...this.logs].toReversed().entries())
      if (i >= KEPT.texts || (length += latest.text.length) > KEPT.length) this.logs.delete(each)
  }

  /** The changes from an earlier text to the one that was noted last. */
  changesSince(key: string, base: Hashed): ChangeSet {
    const { latest, steps } = this.logs.get(key)!
    const first = latest.hash === base.hash ? -1 : steps.findLastIndex(({ from }) => from === base.hash)
    if (first < 0) return changeSetBetween(base.text, latest.text)
    return steps
      .slice(first)
      .reduce((all, { changes }) => all.compose(changes), ChangeSet.empty(base.text.length))
  }

  typist(name: string, actor: Actor): Typist {
    const key = `${actor.id} ${name}`
    const typist = this.typists.get(key) ?? { actor }
    Object.assign(typist.actor, actor)
    this.typists.delete(key)
    this.typists.set(key, typist)
    if (this.typists.size > KEPT.typists) this.typists.delete(this.typists.keys().next().value!)
    return typist
  }
}
