import { b64Vecs } from 'tldraw'
import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { shapeRecord } from '../support/records.ts'
import { openTab } from '../support/tab.ts'

type Path = [number, number][]

const loop = (x: number, y: number, w: number, h: number, turns = 1): Path =>
  Array.from({ length: 41 }, (_, i) => {
    const angle = (turns * i * Math.PI) / 20
    return [x + (w / 2) * Math.cos(angle) + (i % 3), y + (h / 2) * Math.sin(angle)]
  })
const line = (x: number, y: number, toX: number, toY: number): Path => [
  [x, y],
  [toX, toY],
]
const zigzag: Path = Array.from({ length: 9 }, (_, i) => [400 + 20 * i, i % 2 ? 270 : 210])

const MARKS: [name: string, path: Path, reading: string, fields?: object][] = [
  ['ring', loop(80, 240, 240, 160), 'circles db'],
  ['open-ring', loop(80, 240, 240, 160, 0.9), 'circles db'],
  ['wide-ring', loop(280, 240, 760, 240), 'circles db, cache'],
  ['frame-ring', loop(1200, 150, 700, 560), 'circles zone'],
  ['framed-ring', loop(180, 140, 240, 160), 'circles queue', { parentId: 'shape:zone' }],
  ['scaled-ring', loop(40, 120, 120, 80), 'circles db', { scale: 2 }],
  ['rule', line(-4, 42, 170, 46), 'underlines title'],
  ['slash', line(390, 190, 570, 290), 'crosses out cache'],
  ['strike', line(395, 242, 565, 238), 'crosses out cache'],
  ['scribble', zigzag, 'crosses out cache'],
  ['marker', line(0, 16, 160, 18), 'highlights title', { type: 'highlight' }],
  ['doodle', loop(280, 600, 90, 90), ''],
  ['passing', line(480, -300, 490, 800), ''],
  ['link', line(160, 240, 400, 240), ''],
  ['dot', line(80, 240, 80, 240), ''],
]

test('a pen mark reads as what it does, and a stroke that does nothing as a stroke', async () => {
  const node = (id: string, x: number, y: number) => ({ id, text: id, x, y, w: 160, h: 80 })
  const board = await newBoard({
    shapes: [
      { id: 'title', type: 'text', text: 'Checkout flow', x: 0, y: 0 },
      node('db', 0, 200),
      node('cache', 400, 200),
      { id: 'zone', type: 'frame', x: 1000, y: 0, w: 400, h: 300 },
      { ...node('queue', 1100, 100), in: 'zone' },
    ],
  })
  const tab = await openTab(board)
  await tab.push(
    MARKS.map(([name, path, , { type = 'draw', scale = 1, ...fields } = {} as never]) =>
      shapeRecord(type, {
        id: `shape:${name}`,
        props: {
          segments: [{ type: 'free', path: b64Vecs.encodePoints(path.map(([x, y]) => ({ x, y, z: 0.5 }))) }],
          scaleX: scale,
          scaleY: scale,
        },
        ...fields,
      }),
    ),
  )
  const readings = async () => {
    const lines = (await board.text()).matchAll(
      /^ *(\S+) (?:pen|highlight) .*?((?:circles|underlines|crosses out|highlights) .*)?$/gm,
    )
    return Object.fromEntries([...lines].map(([, name, reading = '']) => [name, reading]))
  }
  expect(await readings()).toEqual(Object.fromEntries(MARKS.map(([name, , reading]) => [name, reading])))

  await board.draw({ shapes: [{ id: 'db', y: 900 }] })
  expect(await readings()).toMatchObject({ ring: '', 'wide-ring': 'circles cache' })
})
