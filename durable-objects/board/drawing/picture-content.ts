import type { PictureRequest } from '../../../canvas/render/render-svg.tsx'
import type { Subject } from '../../../canvas/render/subject.ts'
import { isCard } from '../../../cards/record.ts'
import type { Actor } from '../../../protocol/actor.ts'
import type { Entry } from '../../../canvas/outline/entry.ts'
import { type Surroundings, surroundingsOf } from '../features/cards/surroundings.ts'
import { subjectOf } from '../../../canvas/render/subject.ts'
import type { ReadDeps } from './deps.ts'

/** A copy of what a picture is to show, for the studio to draw. */
export type PictureContent = Subject &
  Pick<PictureRequest, 'repository' | 'marks'> & { surroundings: Record<string, Surroundings> }

export function pictureContentOf(deps: ReadDeps, entries: Entry[], actor: Actor): PictureContent {
  const subject = subjectOf(deps.records, entries)
  const cards = subject.records.filter(isCard)
  return {
    ...subject,
    repository: deps.sources.repository,
    surroundings: Object.fromEntries(cards.map((card) => [card.id, surroundingsOf(deps, card, actor)])),
  }
}
