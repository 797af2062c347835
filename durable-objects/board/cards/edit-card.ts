import { isEqual } from '@tldraw/utils'
import { type CardShape, isCard, TITLE_LENGTH } from '../../../cards/record.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { TextVersion } from '../../../protocol/operations/cards.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { TextChange } from '../../../protocol/text-changes.ts'
import { changeSetOf, docOf, listOf, rebase } from '../../../protocol/text-merge.ts'
import { hashOf } from '../../../protocol/uploads.ts'
import type { Caller } from '../../replies.ts'
import { followsFile } from '../commit/policy.ts'
import { SYNC } from '../journal.ts'
import { untilFresh } from '../operations/conflicts.ts'
import type { Parts } from '../parts.ts'
import { requireCard } from './require-card.ts'

type Part = Input<'editCard'>['part']

const versionIn = ({ props }: CardShape, part: Part): TextVersion =>
  part === 'title' ? { text: props.title, whole: '' } : { text: props.text, whole: props.whole }

async function textOfVersion({ texts }: Parts, version: TextVersion): Promise<string> {
  const text = await texts.read(version)
  if (text === undefined) throw new Problem('not_found', "its text is not among the board's uploads.", 'base')
  return text
}

function refuseUnsound(changes: TextChange[], length: number): void {
  let end = 0
  for (const { from, to } of changes) {
    if (from < end || to < from || to > length)
      throw new Problem('bad_input', 'they must be in order, apart, and within the text.', 'changes')
    end = to
  }
}

function refuseUnfit(text: string, part: Part): void {
  const most = part === 'title' ? TITLE_LENGTH : LIMITS.cardLength
  if (text.length > most) throw new Problem('too_large', `A card's ${part} has ${most} characters at most.`)
}

/** Merges one batch of a person's typing. It takes the board's turn, so no agent's edit is worked out on a text that it changes. */
export const editCard = (
  parts: Parts,
  input: Input<'editCard'>,
  { actor }: Caller,
): Promise<Output<'editCard'>> =>
  untilFresh(async () => {
    const { records, texts, typing, replies, commit } = parts
    const { part, typist } = input
    const { shape } = requireCard(parts, input.id)
    const key = `${shape.id} ${part}`
    const version = versionIn(shape, part)
    let base = await textOfVersion(parts, input.base)
    const now = isEqual(version, input.base) ? base : await textOfVersion(parts, version)
    refuseUnsound(input.changes, base.length)
    let typed = changeSetOf(input.changes, base.length)
    // A tab that got no answer sends its batch again, and the card then has it already.
    const batch = { actor, key: { value: `${typist} ${input.edit}`, request: 'editCard' } }
    if (!typed.empty && replies.recall(batch)) {
      base = typed.apply(docOf(base)).toString()
      typed = changeSetOf([], base.length)
    }
    const { mine, theirs } = rebase(typed, typing.changesSince(key, base, await hashOf(base), now))
    const changes = listOf(theirs)
    const text = mine.apply(docOf(now)).toString()
    if (text === now) return { version, changes }

    if (shape.props.options.follows) throw followsFile(shape)
    refuseUnfit(text, part)
    const written = part === 'title' ? { text, whole: '' } : await texts.write(text)
    const step = { from: await hashOf(now), to: await hashOf(text), changes: mine }
    // Tabs went on editing while the texts were read and stored.
    const before = records.get(shape.id)
    if (!isCard(before) || !isEqual(versionIn(before, part), version))
      throw new Problem('stale', 'The card is being replaced. Try again.')
    const after = { ...before, props: { ...before.props, ...(part === 'title' ? { title: text } : written) } }
    replies.keep(batch, () =>
      commit(typing.actorOf(typist, actor), SYNC, new Map([[shape.id, { before, after }]])),
    )
    typing.add(key, step)
    return { version: written, changes }
  })
