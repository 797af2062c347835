import { type CardShape, isCard } from '../../../../cards/record.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Write } from '../../core/hooks.ts'
import { SYNC } from '../../core/journal.ts'

/** The file's next save would replace what a tab or a script wrote in a card that follows it. */
export function refuseIfFollowing({ operation, proposal }: Write): void {
  if (operation !== SYNC && operation !== 'exec') return
  for (const { before, after } of proposal.changes.values()) {
    if (!isCard(before) || !isCard(after) || !before.props.options.follows || !after.props.options.follows)
      continue
    if (before.props.text !== after.props.text || before.props.whole !== after.props.whole)
      throw followsFile(before)
  }
}

export const followsFile = ({ props }: CardShape): Problem =>
  new Problem(
    'locked',
    `This card follows ${quote(String(props.options.follows))}. Edit that file, or stop following it.`,
  )
