import {
  ArrowShapeArrowheadEndStyle,
  createTLSchema,
  DefaultColorStyle,
  DefaultDashStyle,
  DefaultFillStyle,
  DefaultFontStyle,
  DefaultSizeStyle,
  DefaultTextAlignStyle,
  GeoShapeGeoStyle,
} from 'tldraw'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createClient } from '../protocol/client.ts'
import { hasBody, pathFieldsOf, takesBoard } from '../protocol/contract.ts'
import { OPERATION_NAMES, OPERATIONS } from '../protocol/operations.ts'
import * as words from '../protocol/vocabulary.ts'
import { newBoard } from './support/board.ts'
import { json, request } from './support/http.ts'
import { connect } from './support/mcp.ts'
import { origin } from './support/server.ts'
import { sample } from './support/cards.ts'

const openApi = await json(request('GET', '/api/openapi.json'))

/** In place of a contract's example, where that needs another board than these tests set up. */
const INPUTS = {
  ...Object.fromEntries(
    ['inbox', 'export', 'receipt', 'fileBoard', 'browse', 'present'].map((name) => [name, {}]),
  ),
  import: { name: 'flow.mmd', content: 'flowchart LR\n a --> b' },
  sendMessage: { text: 'Hello' },
  createTask: { title: 'Draw it' },

  createAsk: { question: 'Which?' },

  withdrawAsk: { id: 'a1' },
  // No message waits for it, so nothing is sent.
  setWebhook: { agent: 'Ada', url: 'https://hook.invalid/' },
  removeWebhook: { agent: 'Ada' },
  undo: { change: 1 },
  takeSnapshot: { name: 'Start' },
  compareSnapshot: { snapshot: 's1' },
  restoreSnapshot: { snapshot: 's1' },
  deleteSnapshot: { snapshot: 's1' },
  pin: { shapes: ['a'], reason: 'It loops' },
  unpin: { shapes: ['a'] },
  point: { shapes: ['a'] },
  ...Object.fromEntries(
    ['getCard', 'downloadCard', 'getCardState'].map((name) => [
      name,
      { id: name === 'downloadCard' ? 'file' : 'diff' },
    ]),
  ),
  commentOnCard: { id: 'diff', path: 'pay.ts', line: 1, text: 'Why?' },
  makeReal: { shapes: ['a'] },
  askTeam: { text: 'Go', members: ['Bo', 'Cy'] },
  splitWork: { parts: [{ title: 'Part' }] },
  runFlow: { shape: 'a', to: 'Bo' },

  ...Object.fromEntries(['relate', 'unrelate'].map((name) => [name, { shape: 'a>a' }])),
  trace: { shape: 'a' },
  previewSource: { shape: 'a' },
  setTour: { name: 'Intro', stops: [{ shapes: ['a'] }] },
}

describe.each(OPERATION_NAMES)('%s', (name) => {
  const contract = OPERATIONS[name]
  let input = INPUTS[name] ?? contract.example ?? {}
  async function drawn() {
    const board = await newBoard({ shapes: [{ id: 'a', x: 0, y: 0 }], arrows: [{ from: 'a', to: 'a' }] })
    if (/Card/.test(name)) await board.draw({ shapes: [sample(input.id, { x: 400, y: 0 })] })
    else if (/Task|Ask/.test(name))
      for (const first of ['createTask', 'createAsk']) await board.call(first, INPUTS[first])
    if (name.endsWith('Comment')) await board.call('addComment', OPERATIONS.addComment.example)
    if (name.endsWith('Flow')) await board.draw({ shapes: [{ id: 'a', text: 'Do: Count' }] })
    const first = {
      getFlow: 'runFlow',
      stopFlow: 'runFlow',
      removeTour: 'setTour',
      trace: 'relate',
      removeCommand: 'setCommand',
    }[name]
    if (first) await board.call(first, INPUTS[first] ?? OPERATIONS[first].example)
    // All boards share these, so each call has its own.
    if (/(Folder|Kind)$/.test(name)) input = { [/^(update|delete)/.test(name) ? 'id' : 'name']: board.id }
    if (/^(update|delete)Folder|removeKind/.test(name))
      await board.call(name === 'removeKind' ? 'setKind' : 'createFolder', { name: board.id })
    if (name === 'restoreFolder') {
      input = { id: (await board.call('createFolder', { name: board.id })).id }
      await board.call('deleteFolder', input)
    }
    if (name === 'setKind') onTestFinished(() => board.call('removeKind', { name: board.id }))
    if (input.snapshot) await board.call('takeSnapshot', INPUTS.takeSnapshot)
    return board
  }

  test('is in OpenAPI as its contract has it', () => {
    const { operationId, parameters, requestBody, responses } =
      openApi.paths[contract.path][contract.method.toLowerCase()]
    const named = (place: string) => parameters.filter((each) => each.in === place).map((each) => each.name)
    const fields = hasBody(contract)
      ? Object.keys(requestBody.content['application/json'].schema.properties)
      : named('query')
    expect(operationId).toBe(name)
    expect(new Set([...fields, ...pathFieldsOf(contract)])).toEqual(
      new Set(Object.keys(contract.input.shape)),
    )
    expect(named('path')).toEqual([...(takesBoard(contract) ? ['board'] : []), ...pathFieldsOf(contract)])
    expect(Object.keys(responses[200].content)).toEqual(contract.produces ?? ['application/json'])
  })

  // test/access/callers.test.ts runs those that only an owner may, and those that need a model.
  if (contract.personOnly || /^(create|remove|restore)Fairy|fairyChat|generateImage/.test(name)) return

  test('answers over REST as its contract says', async () => {
    const { id: board } = await drawn()
    const reply = await createClient(origin, { 'x-agent-name': 'Ada' })(name, {
      ...input,
      ...(takesBoard(contract) && { board }),
    })
    expect(contract.produces ? reply.type : reply).toEqual(
      contract.produces?.[0] ?? contract.output.parse(reply),
    )
  })

  test('is described by help and run by call', async () => {
    const { call, text } = await connect()
    expect(await text('help', { topic: name })).toContain(`${contract.method} ${contract.path}`)
    const { id: board } = await drawn()
    expect((await call('call', { operation: name, board, input })).isError).toBeFalsy()
  })
})

test.each([
  ['geo types', words.GEO_TYPES, GeoShapeGeoStyle],
  ['colours', words.COLORS, DefaultColorStyle],
  ['fills', words.FILLS, DefaultFillStyle],
  ['dashes', words.DASHES, DefaultDashStyle],
  ['sizes', words.SIZES, DefaultSizeStyle],
  ['fonts', words.FONTS, DefaultFontStyle],
  ['alignments', words.ALIGNS, DefaultTextAlignStyle],
  ['arrowheads', words.STOCK_HEADS, ArrowShapeArrowheadEndStyle],
])("our %s are tldraw's", (_name, ours, theirs) => {
  expect(ours.toSorted()).toEqual(theirs.values.toSorted())
})

test("the schema that sync clients are given has all of tldraw's own", async () => {
  expect(await json(request('GET', '/api/schema'))).toMatchObject(createTLSchema().serialize())
})
