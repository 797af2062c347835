import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { sample } from '../support/cards.ts'
import { agent, json, person, refusal } from '../support/http.ts'

const metadataIn = (file) =>
  JSON.parse(file).records.find(({ typeName }) => typeName === 'document').meta.drawroom
const load = (board, file, query = '&replace=true') =>
  board.request('POST', `/import?name=a.tldr${query}`, Buffer.from(file))

const [bea, other] = [await person('Bea'), await newBoard({ shapes: [{ id: 'fact', text: 'Fact' }] })]
const original = (
  await newBoard({
    shapes: [{ id: 'zone', type: 'frame' }, { id: 'a', text: 'A' }, { id: 'b', text: 'B' }, sample('diff')],
    arrows: [{ from: 'a', to: 'b' }],
  })
).as(bea)
for (const [name, input] of [
  ['setTour', { name: 'Intro', stops: [{ shapes: ['a'], text: 'Start' }] }],
  ['setArea', { frame: 'zone', note: 'Keep it short', instruction: 'Translate it', agent: 'Ada' }],
  ['pin', { shapes: ['a'], reason: 'Read first' }],
  ['createTask', { title: 'First', shapes: ['b'] }],
  ['createTask', { title: 'Second', after: ['t1'], note: 'Then this' }],
  ['commentOnCard', { id: 'diff', path: 'pay.ts', line: 1, text: 'Why?' }],
  ['relate', { shape: 'a>b', kind: 'depends on', reason: 'No cache' }],
  ['relate', { shape: 'a', to: `${other.id}#fact`, kind: 'evidence' }],
])
  await original.call(name, input)
const file = await original.export('tldr')

test("a board's file holds its tours, notes, pins, tasks, comments and relations, but no zone", async () => {
  const clone = (await newBoard()).as(bea)
  await json(load(clone, file))
  expect(Object.keys(metadataIn(file)).toSorted()).toEqual([
    'areaNotes',
    'pins',
    'relations',
    'tasks',
    'threads',
    'tours',
  ])
  expect(String(await clone.export('tldr'))).toBe(String(file))
  expect((await clone.call('listAreas')).areas).toEqual([
    { frame: 'zone', record: 'shape:zone', by: 'Bea', note: 'Keep it short' },
  ])
  expect((await clone.call('listTasks')).tasks).toMatchObject([
    { id: 't1', shapes: [{ id: 'b' }] },
    { waitsOn: ['t1'], note: 'Then this' },
  ])
  const flags = async () =>
    (await clone.call('listRelations')).relations.map(({ to, changed }) => [to.shape, changed]).toSorted()
  expect(await flags()).toEqual([
    ['b', false],
    ['fact', false],
  ])

  // As a checkout of another branch and back does.
  await json(load(clone, String(file).replace('"text":"B"', '"text":"Other"')))
  expect(await flags()).toEqual([
    ['b', true],
    ['fact', false],
  ])
  await json(load(clone, file))
  expect(await flags()).toEqual([
    ['b', false],
    ['fact', false],
  ])
})

test("only a person's replacement removes what a file lacks, and a file with no metadata removes nothing", async () => {
  const board = (await newBoard()).as(bea)
  await board.call('createTask', { title: 'Own' })
  const titles = async () => (await board.call('listTasks')).tasks.map(({ title }) => title)
  for (let i = 0; i < 2; i++) await json(load(board.as(agent('Ada')), file))
  expect([await titles(), (await board.call('listPins')).pins[0].byKind]).toEqual([
    ['Own', 'First', 'Second'],
    'agent',
  ])
  await json(load(board, await original.export('tldr', { ids: 'a' })))
  expect(await titles()).toHaveLength(3)
  await json(load(board, file))
  expect(await titles()).toEqual(['First', 'Second'])
  expect((await refusal(load(board, String(file).replace('"todo"', '"soon"')))).detail).toContain(
    'meta.drawroom.tasks.t1.status is damaged',
  )
})
