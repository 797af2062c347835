import * as fc from 'fast-check'
import { toRichText } from 'tldraw'
import { describe, expect, test } from 'vitest'
import { standInFor } from '../../canvas/formats/stand-ins.ts'
import { defaultProps } from '../../cards/record.ts'
import { describeChanges } from '../../cli/merge/describe-changes.ts'
import { mergeDrawings, withSidePicked } from '../../cli/merge/merge-drawings.ts'
import { NO_DRAWING, upToDate } from '../../cli/merge/up-to-date.ts'
import { metadataOf, stableText, summaryOf } from '../../cli/mirror/drawing.ts'
import { contains, overlaps } from '../../shapes/geometry.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { bindingRecord, PAGE, shapeRecord } from '../support/records.ts'

const SEEDED = { seed: 21, numRuns: 300 }
const idOf = (name: string) => (name === 'page' ? PAGE : `shape:${name}`)
const box = (name: string, x = 0, y = 0, parent = 'page') =>
  shapeRecord('geo', { id: idOf(name), text: name, x, y, parentId: idOf(parent), props: { w: 120, h: 60 } })
const frame = (name: string, x: number) =>
  shapeRecord('frame', { id: idOf(name), x, props: { w: 400, h: 300, name } })
const arrow = (from: string, to: string) => [
  shapeRecord('arrow', { id: idOf(`${from}>${to}`) }),
  bindingRecord(idOf(`${from}>${to}`), idOf(from), 'start'),
  bindingRecord(idOf(`${from}>${to}`), idOf(to), 'end'),
]
const card = (text: string) =>
  standInFor(
    { ...box('plan', 0, 900), type: 'markdown', props: { ...defaultProps('markdown'), text } },
    { text, file: '' },
  )

/** A sequence diagram, whose messages are numbered in order. */
const figure = (...texts: string[]) => {
  const own = { parentId: idOf('s'), meta: { diagram: 's' } }
  return [
    { ...frame('s', 3000), meta: own.meta },
    shapeRecord('line', { id: idOf('s.life'), ...own }),
    ...texts.flatMap((text, i) => [
      shapeRecord('arrow', { id: idOf(`s.m${i}`), text, ...own }),
      { ...bindingRecord(idOf(`s.m${i}`), idOf('s.life'), 'start'), id: `binding:s.m${i}` },
    ]),
  ]
}

const BASE = {
  ...NO_DRAWING,
  records: [
    { id: 'document:document', typeName: 'document', name: 'Shop', gridSize: 10, meta: { drawroom: {} } },
    { id: PAGE, typeName: 'page', name: 'Page 1', index: 'a1', meta: {} },
    ...[frame('data', 400), frame('edge', 1400), box('web', 0, -200), box('api'), box('db', 40, 40, 'data')],
    ...[...arrow('web', 'api'), ...arrow('api', 'db'), card('one\ntwo\nthree')],
    ...figure('one', 'two', 'three'),
  ],
}

/** Edits, each of which changes a map of records in place, and leaves it a valid board. */
const set =
  (name: string, fields: object, props: object = {}) =>
  (records) => {
    const old = records.get(idOf(name))
    if (old) records.set(old.id, { ...old, ...fields, props: { ...old.props, ...props } })
  }
const label = (name: string, text: string) => set(name, {}, { richText: toRichText(text) })
const add =
  (...added) =>
  (records) => {
    const all = new Map([...records, ...added.map((record) => [record.id, record])])
    const isWhole = added.every(({ id, parentId, toId }) => !records.has(id) && all.has(parentId ?? toId))
    if (isWhole) for (const record of added) records.set(record.id, record)
  }
const remove = (name: string) => (records) => {
  const gone = new Set([idOf(name)])
  for (const id of gone)
    for (const record of records.values()) {
      if (record.parentId === id || record.fromId === id) gone.add(record.id)
      if (record.toId === id) gone.add(record.fromId)
    }
  for (const id of gone) records.delete(id)
}
const moveInto = (name: string, parent: string) => (records) => {
  if (records.has(idOf(parent)) && records.get(idOf(parent)).parentId !== idOf(name))
    set(name, { parentId: idOf(parent), x: 200, y: 200 })(records)
}
const retarget = (to: string) => (records) => {
  const end = [...records.values()].find(
    ({ fromId, props }) => fromId === 'shape:web>api' && props.terminal === 'end',
  )
  if (end && records.has(idOf(to))) records.set(end.id, { ...end, toId: idOf(to) })
}
const retype = (name: string) => (records) =>
  records.has(idOf(name)) &&
  records.set(idOf(name), shapeRecord('note', { id: idOf(name), text: name, y: records.get(idOf(name)).y }))
const write = (text: string) => (records) => records.set('shape:plan', card(text))
const messages =
  (...texts: string[]) =>
  (records) => {
    remove('s')(records)
    add(...figure(...texts))(records)
  }
const metadata =
  (drawroom: object, name = 'Shop') =>
  (records) =>
    records.set('document:document', { ...BASE.records[0], name, meta: { drawroom } })

function edited(...edits) {
  const records = new Map(BASE.records.map((record) => [record.id, record]))
  for (const edit of edits) edit(records)
  return { ...BASE, records: [...records.values()] }
}
const merged = (ours, theirs) =>
  mergeDrawings({ base: BASE, ours: edited(...ours), theirs: edited(...theirs) }, 'a board')
const shapeIn = ({ records }, name: string) => records.find(({ id }) => id === idOf(name))
const labelsIn = ({ records }) =>
  records.flatMap(({ props }) => (props?.richText ? plainTextOf(props.richText) : []))
const boundsIn = (drawing, name: string) => ({ ...shapeIn(drawing, name), ...shapeIn(drawing, name).props })

test('the changes of both sides are there, and boxes that were drawn in one place are parted within their frame', () => {
  const { drawing, conflicts } = merged(
    [
      add(box('cache', 240, 200, 'data'), ...arrow('api', 'cache')),
      set('db', {}, { color: 'red' }),
      write('ONE\ntwo\nthree'),
    ],
    [
      add(box('cdn', 240, 200, 'data'), ...arrow('api', 'cdn')),
      label('db', 'Orders DB'),
      write('one\nTWO\nthree'),
    ],
  )
  expect(conflicts).toEqual([])
  expect(describeChanges(upToDate(BASE, ''), drawing)).toEqual([
    '+ cache "cache" in data',
    '+ cdn "cdn" in data',
    '+ api>cache',
    '+ api>cdn',
    '~ db "db" → "Orders DB": color black → red',
    '~ plan: text +2 -2 lines',
    '1 shape resized',
  ])
  const [cache, cdn, data] = ['cache', 'cdn', 'data'].map((name) => boundsIn(drawing, name))
  expect([overlaps(cache, cdn), contains({ ...data, x: 0, y: 0 }, cdn)]).toEqual([false, true])
  expect(shapeIn(drawing, 'plan').meta.drawroomCard.text).toBe('ONE\nTWO\nthree')
})

describe.each([
  ['a label', [label('db', 'Mine')], [label('db', 'Yours')]],
  ["a card's line", [write('one\nmine\nthree')], [write('one\nyours\nthree')]],
  ['an edit and a deletion', [label('db', 'Mine')], [remove('db')]],
  ['a deletion and an edit within it', [remove('data')], [label('db', 'Yours')]],
  ['a deletion and a new arrow', [remove('db')], [add(...arrow('web', 'db'))]],
  ['a deletion and a move into it', [remove('edge')], [moveInto('web', 'edge')]],
  ['a sequence diagram', [messages('one', 'two')], [messages('two', 'three', 'four', 'five')]],
  ['a frame', [moveInto('web', 'data')], [moveInto('web', 'edge')]],
  ["an arrow's end", [retarget('db')], [retarget('data')]],
  ['a type', [retype('web')], [label('web', 'Yours')]],
  ['the title', [metadata({}, 'Mine')], [metadata({}, 'Yours')]],
  [
    'a note',
    [metadata({ areaNotes: { 'shape:data': 'Mine' } })],
    [metadata({ areaNotes: { 'shape:data': 'Yours' } })],
  ],
])('a conflict over %s', (_, ours, theirs) => {
  const { drawing, conflicts } = merged(ours, theirs)
  test('is marked once, with both versions in the file', () => {
    expect([conflicts.length, summaryOf(drawing).conflicts]).toEqual([1, 1])
    for (const side of [ours, theirs])
      expect(labelsIn(drawing)).toEqual(expect.arrayContaining(labelsIn(edited(...side))))
  })
  test.each([
    ['ours', ours],
    ['theirs', theirs],
  ] as const)('is settled by %s', (side, edits) => {
    expect(describeChanges(edited(...edits), upToDate(withSidePicked(drawing, side), ''))).toEqual([])
  })
})

test('a shape that both have moved, or that was moved and deleted, is no conflict', () => {
  const { drawing, conflicts } = merged(
    [set('api', { x: -300 }), set('web', { x: 9 })],
    [set('api', { x: -600 }), remove('web')],
  )
  expect([conflicts, shapeIn(drawing, 'api').x, shapeIn(drawing, 'web')]).toEqual([[], -300, undefined])
})

test('a column that both sides changed has no hole, and keeps its order', () => {
  const column = set('edge', { meta: { layout: 'column' } })
  const cards = (...names: string[]) => [
    column,
    ...names.map((name, i) => add({ ...box(name, 16, 16 + 76 * i, 'edge'), index: `a${name}` })),
  ]
  const [base, ours, theirs] = [cards('1', '2', '3'), cards('2', '3', '5'), cards('1', '3', '4')].map(
    (edits) => edited(...edits),
  )
  const { drawing } = mergeDrawings({ base, ours, theirs }, 'a board')
  expect(['3', '4', '5'].map((name) => shapeIn(drawing, name).y)).toEqual([16, 92, 168])
})

test('tasks that both sides made under one id both stay', () => {
  const task = (title: string, after?: string[]) => ({
    title,
    status: 'todo',
    by: 'Ada',
    ...(after && { after }),
  })
  const { drawing } = merged(
    [metadata({ tasks: { t1: task('Mine') } })],
    [metadata({ tasks: { t1: task('Yours'), t2: task('Later', ['t1']) } })],
  )
  expect(metadataOf(drawing).tasks).toEqual({
    t1: task('Mine'),
    t2: task('Later', ['t3']),
    t3: task('Yours'),
  })
})

const NAMES = ['web', 'api', 'db']
const anyEdits = fc.array(
  fc.constantFrom(
    ...NAMES.flatMap((name) => [
      label(name, 'x'),
      label(name, 'y'),
      set(name, { x: 70 }),
      set(name, {}, { color: 'red' }),
      retype(name),
      retarget(name),
    ]),
    ...[...NAMES, 'data', 'edge', 'web>api', 'plan'].map(remove),
    ...['data', 'edge', 'page'].flatMap((parent) => [
      add(box(`in-${parent}`, 40, 40, parent)),
      add(box('same', 9, 9, parent)),
      moveInto('api', parent),
    ]),
    ...[
      moveInto('data', 'edge'),
      moveInto('edge', 'data'),
      add(...arrow('web', 'db')),
      add(...arrow('db', 'edge')),
      label('web>api', 'x'),
      label('web>api', 'y'),
    ],
    ...[write('one\ntwo'), write('zero\none\ntwo\n3')],
  ),
  { maxLength: 5 },
)

test('a merge with an unchanged side gives the other', () => {
  fc.assert(
    fc.property(anyEdits, (edits) => {
      const wanted = stableText(edited(...edits))
      expect([merged(edits, []), merged([], edits)].map(({ drawing }) => stableText(drawing))).toEqual([
        wanted,
        wanted,
      ])
    }),
    { ...SEEDED, numRuns: 40 },
  )
})

test('edits to different fields all survive', () => {
  const values = {
    x: -900,
    y: 700,
    opacity: 0.5,
    isLocked: true,
    color: 'red',
    fill: 'solid',
    w: 99,
    geo: 'star',
    richText: toRichText('New'),
  }
  const fields = NAMES.flatMap((name) =>
    Object.entries(values).map(([field, value]) => ({ name, field, value })),
  )
  const editOf = ({ name, field, value }) =>
    field in box('') ? set(name, { [field]: value }) : set(name, {}, { [field]: value })
  fc.assert(
    fc.property(fc.shuffledSubarray(fields, { minLength: 2 }), (chosen) => {
      const half = chosen.length >> 1
      const { drawing, conflicts } = merged(chosen.slice(0, half).map(editOf), chosen.slice(half).map(editOf))
      expect(conflicts).toEqual([])
      expect(stableText(drawing)).toBe(stableText(edited(...chosen.map(editOf))))
    }),
    { ...SEEDED, numRuns: 100 },
  )
})

test('a merge is a valid board, and stays one whichever side is picked', () => {
  const faultsOf = (drawing) => {
    const byId = new Map(
      upToDate(JSON.parse(stableText(drawing)), 'The merge').records.map((record) => [record.id, record]),
    )
    const isOnPage = (id: string, depth = 0) =>
      id === PAGE || (depth < 9 && byId.has(id) && isOnPage(byId.get(id).parentId, depth + 1))
    const isSound = ({ typeName, id, fromId, toId }) =>
      typeName === 'binding' ? isOnPage(fromId) && isOnPage(toId) : typeName !== 'shape' || isOnPage(id)
    return drawing.records.filter((record) => !isSound(record) || byId.size < drawing.records.length)
  }
  fc.assert(
    fc.property(anyEdits, anyEdits, (ours, theirs) => {
      const { drawing } = merged(ours, theirs)
      expect(
        [drawing, withSidePicked(drawing, 'ours'), withSidePicked(drawing, 'theirs')].flatMap(faultsOf),
      ).toEqual([])
    }),
    SEEDED,
  )
})
