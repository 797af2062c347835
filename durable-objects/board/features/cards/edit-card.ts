import { isEqual } from '@tldraw/utils'
import { type CardPart, isCard, partOf, textKeyOf, TITLE_LENGTH } from '../../../../cards/record.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { TextVersion } from '../../../../protocol/operations/cards.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { TextChange } from '../../../../protocol/text-changes.ts'
import { changeSetOf, docOf, listOf, rebase } from '../../../../protocol/text-merge.ts'
import { hashOf } from '../../../../protocol/uploads.ts'
import type { Handler } from '../../core/handler.ts'
import { SYNC } from '../../core/journal.ts'
import { retryIfStale } from '../../core/conflicts.ts'
import type { CardsDeps } from './deps.ts'
import { followsFile } from './policy.ts'
import { requireCard } from './require-card.ts'
import type { Hashed } from './typing-log.ts'

const hashed = async (text: string): Promise<Hashed> => ({ text, hash: await hashOf(text) })

async function textOfVersion({ texts }: CardsDeps, version: TextVersion): Promise<Hashed> {
  const text = await texts.read(version)
  if (text === undefined) throw new Problem('bad_input', "its text is not among the board's uploads.", 'base')
  return hashed(text)
}

function refuseBadChanges(changes: TextChange[], length: number): void {
  let end = 0
  for (const { from, to } of changes) {
    if (from < end || to < from || to > length)
      throw new Problem('bad_input', 'they must be in order, apart, and within the text.', 'changes')
    end = to
  }
}

function refuseTooLong(text: string, part: CardPart): void {
  const most = part === 'title' ? TITLE_LENGTH : LIMITS.cardLength
  if (text.length > most) throw new Problem('too_large', `A card's ${part} has ${most} characters at most.`)
}

/** Merges one batch of a person's typing. It runs in the serial queue, so no agent's edit is worked out on a text that it changes. */
export const editCard: Handler<CardsDeps, 'editCard'> = (deps, input, { actor }) =>
  retryIfStale(async () => {
    const { records, texts, typing, idempotency, commit } = deps
    const { part, edit } = input
    const typist = typing.typist(input.typist, actor)
    const { shape } = requireCard(deps, input.id)
    const key = textKeyOf(shape.id, part)
    const version = partOf(shape, part)
    const base = await textOfVersion(deps, input.base)
    const now = isEqual(version, input.base) ? base : await textOfVersion(deps, version)
    typing.note(key, now)
    refuseBadChanges(input.changes, base.text.length)
    const typed = changeSetOf(input.changes, base.text.length)

    // A tab that got no answer sends its batch again, and the card then has it already.
    const batch = { actor, key: { value: `${input.typist} ${edit}`, request: 'editCard' } }
    if (!typed.empty && idempotency.recall(batch)) {
      const { answer } = typist
      const isKnown = answer?.edit === edit && answer.theirs.length === typed.newLength
      const earlier = isKnown ? answer.theirs : changeSetOf([], typed.newLength)
      const answered = await hashed(typed.compose(earlier).apply(docOf(base.text)).toString())
      return { version, changes: listOf(earlier.compose(typing.changesSince(key, answered))) }
    }

    const { mine, theirs } = rebase(typed, typing.changesSince(key, base))
    const changes = listOf(theirs)
    const text = mine.apply(docOf(now.text)).toString()
    if (text === now.text) return { version, changes }
    if (shape.props.options.follows) throw followsFile(shape)
    refuseTooLong(text, part)
    const written = part === 'title' ? { text, whole: '' } : await texts.write(text, version.whole)
    const next = await hashed(text)
    // Tabs went on editing while the texts were read and stored.
    const before = records.get(shape.id)
    if (!isCard(before) || !isEqual(partOf(before, part), version))
      throw new Problem('stale', 'The card is being replaced. Try again.')
    const after = { ...before, props: { ...before.props, ...(part === 'title' ? { title: text } : written) } }
    idempotency.keep(batch, () => commit(typist.actor, SYNC, new Map([[shape.id, { before, after }]])))
    typing.note(key, next, mine)
    typist.answer = { edit, theirs }
    return { version: written, changes }
  })
