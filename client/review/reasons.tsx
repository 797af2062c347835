import type { ReactNode } from 'react'
import type { Output } from '../../protocol/operations.ts'
import type { ChangedSource } from '../../protocol/operations/relations.ts'
import { isBoardId } from '../../protocol/board-id.ts'
import { ago } from '../library/ago.ts'
import { PlaceLink } from '../ui/place-link.tsx'

export type ReviewCard = Output<'listReviews'>['cards'][number]

function SourceReason({ fate, name, place }: ChangedSource): ReactNode {
  if (fate === 'deleted') {
    // A connection names its target by ids, which mean nothing to a person.
    const isNamed = name && !isBoardId(name.split('#')[0]!)
    const unnamed = place ? (
      <>
        a shape on <PlaceLink place={place} />
      </>
    ) : (
      'another board'
    )
    return <p>It rests on {isNamed ? `“${name.replace(/^#/, '')}”` : unnamed}, which has been deleted.</p>
  }
  return (
    <p>
      It rests on <PlaceLink place={place!} />, which {fate === 'trashed' ? 'is in the trash' : 'has changed'}
      .
    </p>
  )
}

/** Why a card is due, and who has been asked to refresh it. */
export const Reasons = ({
  card: { code, sources, aged, asked, askedAt },
}: {
  card: ReviewCard
}): ReactNode => (
  <>
    {code && (
      <p>
        Its code, <code>{code}</code>, has changed.
      </p>
    )}
    {sources.map((source, i) => (
      <SourceReason key={i} {...source} />
    ))}
    {aged && <p>It is due by its age, which its folder's category limits.</p>}
    {askedAt && (
      <p className="quiet">
        {asked
          ? `${asked} was asked to refresh it ${ago(askedAt)}, and has not edited it.`
          : `A refresh was asked for ${ago(askedAt)}, but no agent was on its board.`}
      </p>
    )}
  </>
)
