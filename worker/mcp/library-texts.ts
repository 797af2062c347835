import { idsOf } from '../../protocol/lists.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Place } from '../../protocol/operations/library.ts'
import type { Relation } from '../../protocol/operations/relations.ts'
import { quote, some, words } from '../../protocol/wording.ts'
import { more } from './paging.ts'

/** The library as a model reads it. `BOARD#SHAPE` is also how a link, a connection and a focus name a shape. */

const placeName = ({ board, title, shape, label, retired }: Place): string =>
  words(shape ? `${board}#${shape}` : board, quote(label || title, 80), retired && '(retired)')

function relationLine(relation: Relation): string {
  const { by, shape, from, to, target, status, kind = 'links to', reason, changed } = relation
  return words(
    placeName(from),
    kind,
    status === 'found' ? placeName(to!) : `${quote(target ?? '')} (${status})`,
    by === 'arrow' && `by the arrow ${shape}`,
    reason && `because ${quote(reason)}`,
    changed && '(source changed)',
  )
}

const resultLine = (hit: Output<'search'>['results'][number]): string =>
  words(
    placeName(hit),
    hit.label !== undefined &&
      `${hit.shape ? 'on' : hit.comment ? `is comment ${hit.comment} on` : 'is a page of'} ${quote(hit.title, 60)}`,
    hit.text !== (hit.label ?? hit.title) && quote(hit.text),
    hit.approximate && '(spelt differently)',
  )

function reviewLine(card: Output<'listReviews'>['cards'][number]): string {
  const reasons = Array.from(
    Map.groupBy(card.sources, ({ fate }) => fate),
    ([fate, sources]) => {
      const names = sources.map(({ name = 'a shape', place }) =>
        fate === 'deleted' ? quote(name) : placeName(place!),
      )
      return `as these ${fate === 'changed' ? fate : `were ${fate}`}: ${names.join(', ')}`
    },
  )
  return words(
    placeName(card),
    ...reasons,
    card.code && `as its code changed: ${quote(card.code)}`,
    card.aged && 'by its age',
    card.askedAt && `(a refresh was asked${card.asked ? ` of ${quote(card.asked)}` : ''})`,
  )
}

const tourLines = ({ name, stops }: Output<'setTour'>): string =>
  [
    `Tour ${quote(name)}:`,
    ...stops.map(({ shapes, text }, i) => words(`${i}`, some(idsOf(shapes), 8), text && quote(text))),
  ].join('\n')

const under = (heading: string, relations: Relation[]): string[] =>
  relations.length > 0 ? [heading, ...relations.map(relationLine)] : []

export const LIBRARY_TEXTS = {
  search: ({ results, cursor }: Output<'search'>): string =>
    [...results.map(resultLine), ...more(cursor)].join('\n') ||
    'Nothing has all of those words. Try fewer, or the start of one. An edit is found after a few seconds.',
  brief: ({ text }: Output<'brief'>): string => text || 'No board is pinned.',
  graph: ({ text }: Output<'graph'>): string => text,
  fileBoard: ({ id, title, folder, pinned, trashedAt }: Output<'fileBoard'>): string =>
    words(
      id,
      quote(title),
      trashedAt ? 'is in the trash' : folder ? `is in the folder ${folder}` : 'is in no folder',
      pinned && 'and pinned',
    ),
  relate: relationLine,
  listRelations: ({ relations, backlinks }: Output<'listRelations'>): string =>
    [...relations.map(relationLine), ...under('From other boards:', backlinks)].join('\n') ||
    'No links or relations.',
  trace: (trace: Output<'trace'>): string =>
    [
      `${placeName(trace)} edited ${trace.editedAt}, validated ${trace.validatedAt ?? 'never'}`,
      ...under('It rests on:', trace.evidence),
      ...under('A change to it reaches:', trace.impact),
      ...under('It is also linked from, with no flag:', trace.mentions),
    ].join('\n'),
  listReviews: ({ due, waiting, cards }: Output<'listReviews'>): string =>
    [
      `${due} due${waiting > 0 ? `, ${waiting} waiting for an agent` : ''}. An edit counts after a few seconds. Only a person can validate.`,
      ...cards.map(reviewLine),
    ].join('\n'),
  where: ({ shapes }: Output<'where'>): string =>
    shapes
      .map((shape) => `${placeName(shape)} on ${quote(shape.title, 60)} links to ${quote(shape.link)}`)
      .join('\n') || 'No shape links to it.',
  setTour: tourLines,
  listTours: ({ tours }: Output<'listTours'>): string => tours.map(tourLines).join('\n'),
  thumbnail: (): string => 'It is only a sketch. Use look.',
}
