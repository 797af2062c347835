import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { graph } from '../../durable-objects/workspace/catalog/graph.ts'
import { forgetBoard } from '../../durable-objects/workspace/catalog/intake.ts'
import { importRelations } from '../../durable-objects/workspace/catalog/relations-in-file.ts'
import { listRelations, relate, unrelate } from '../../durable-objects/workspace/catalog/relations.ts'
import { listReviews, review } from '../../durable-objects/workspace/catalog/reviews.ts'
import { newCatalog } from './catalog.ts'

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }))
afterEach(() => void vi.useRealTimers())
const pass = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000)

const record = 'shape:claim'

/** The shape `claim` of the board `plan` depends on `target`, which is on the board `facts`. */
function dependingOn(target: string) {
  const catalog = newCatalog()
  const { sql, caller, addBoard } = catalog
  addBoard('facts', 'Facts', { load: 'Load' })
  addBoard('plan', 'Plan', { claim: `By [[${target}]]` })
  relate(sql, { record, to: target, kind: 'depends on', reason: 'Measured' }, caller('plan'))
  return {
    ...catalog,
    write: (text) => catalog.report('plan', { claim: text }),
    links: () => listRelations(sql, {}, caller('plan')).relations,
    reviews: (input = {}, scope = {}) => listReviews(sql, input, caller('', scope)),
    choose: (outcome, to?) => review(sql, { record, outcome, to }, caller('plan')),
    trash: (at = new Date().toISOString()) =>
      sql.exec("UPDATE boards SET trashed_at = ? WHERE id = 'facts'", at),
  }
}

test.each([
  ['at once', ['[[Figures]]']],
  ['letter by letter', ['[[F', '[[Fig]]', '[[Figures]]']],
  ['beside the old link', ['[[Facts]] [[Figures]]', '[[Figures]]']],
  ['to its id', ['[[facts|the figures]]']],
])("a link that is rewritten %s to its target's new title keeps its kind, reason and flag", (_, texts) => {
  const { retitle, report, write, links } = dependingOn('Facts')
  report('facts', { load: 'More load' })
  retitle('facts', 'Figures')
  for (const text of texts) write(text)
  expect(links()).toMatchObject([
    { kind: 'depends on', reason: 'Measured', changed: true, to: { board: 'facts' } },
  ])
})

test('a relation follows a renamed shape, and hears of a change while its link is being retyped', () => {
  const { report, write, links } = dependingOn('Facts#Load')
  write('[[Facts#')
  report('facts', { load: 'Peak' })
  write('[[Facts#Peak]]')
  expect(links()).toMatchObject([{ kind: 'depends on', changed: true, to: { shape: 'load' } }])
})

test('a kind passes to no other target, and not to a link that is written much later', () => {
  const { write, links } = dependingOn('Facts')
  write('[[Facts#Load]] [[Plan]]')
  expect(links().map(({ kind }) => kind)).toEqual([undefined, undefined])
  pass(61)
  write('[[Facts]]')
  expect(links()[0].kind).toBeUndefined()
})

test("a relation is known by its target's new title to a file and to unrelate", () => {
  const { sql, caller, retitle, write, links } = dependingOn('Facts')
  retitle('facts', 'Figures')
  write('[[Figures]]')
  const relations = { [record]: { Facts: { kind: 'evidence', board: 'facts' } } }
  importRelations(sql, { relations, isExact: true, ends: {} }, caller('plan'))
  expect(links()[0].kind).toBe('evidence')
  retitle('facts', 'Numbers')
  expect(unrelate(sql, { record, to: 'Numbers' }, caller('plan'))).toEqual({ removed: true })
  expect(links()[0].kind).toBeUndefined()
})

test('a deleted shape or board is given as the reason, and not age', () => {
  const { sql, report, reviews, choose } = dependingOn('Facts#Load')
  const gone = [{ aged: false, sources: [{ fate: 'deleted', name: 'Facts#Load' }] }]
  report('facts', { load: null })
  expect(reviews().cards).toMatchObject(gone)
  choose('correct')
  forgetBoard(sql, 'facts')
  expect(reviews().cards).toMatchObject(gone)
})

test('a source in the trash makes a card due until the source is restored or the card is validated', () => {
  const { reviews, choose, trash } = dependingOn('Facts#Load')
  trash()
  expect(reviews()).toMatchObject({
    boards: [{ board: 'plan', due: 1 }],
    cards: [{ sources: [{ fate: 'trashed', place: { board: 'facts' } }] }],
  })
  trash(null)
  expect(reviews().due).toBe(0)
  trash()
  pass(1)
  choose('correct')
  expect(reviews().due).toBe(0)
})

test('a card that an agent is to refresh is listed as waiting, and is due again after a day', () => {
  const { report, reviews, choose } = dependingOn('Facts')
  report('facts', { load: 'More load' })
  choose('refresh', 'Ada')
  expect(reviews({ waiting: true })).toMatchObject({ due: 0, waiting: 1, cards: [{ asked: 'Ada' }] })
  choose('restore')
  expect(reviews()).toMatchObject({ due: 1, waiting: 0, cards: [{ asked: undefined }] })
  choose('refresh', 'Ada')
  pass(24 * 60)
  expect(reviews()).toMatchObject({ due: 1, waiting: 0, cards: [{ asked: 'Ada' }] })
})

test('a card stays due if no agent was there to ask', () => {
  const { report, reviews, choose } = dependingOn('Facts')
  report('facts', { load: 'More load' })
  choose('refresh')
  expect(reviews()).toMatchObject({
    due: 1,
    waiting: 1,
    cards: [{ asked: undefined, askedAt: expect.any(String) }],
  })
})

test('a hidden board makes nothing due, is in no count, and does not reorder the graph', () => {
  const { sql, caller, addBoard, report, reviews, choose, trash } = dependingOn('Facts')
  const nothing = { due: 0, waiting: 0, boards: [], cards: [] }
  report('facts', { load: 'More load' })
  choose('refresh')
  expect(reviews({}, { hidden: ['plan'] })).toEqual(nothing)
  addBoard('newest', 'Newest')
  expect(graph(sql, {}, caller('', { hidden: ['plan'] })).nodes.map(({ id }) => id)).toEqual([
    'newest',
    'facts',
  ])
  choose('restore')
  trash()
  expect(reviews({}, { hidden: ['facts'] })).toEqual(nothing)
})

test('a hidden board of the same title does not keep a relation from flagging', () => {
  const { sql, caller, addBoard, report } = newCatalog()
  for (const id of ['open', 'private']) addBoard(id, 'Facts', { load: 'Load' })
  addBoard('plan', 'Plan', { claim: '[[Facts#Load]]' })
  const own = caller('plan', { hidden: ['private'] })
  relate(sql, { record, to: 'Facts#Load', kind: 'evidence' }, own)
  report('open', { load: 'Load\nMore' })
  expect(listReviews(sql, {}, own).cards).toMatchObject([{ sources: [{ place: { board: 'open' } }] }])
})
