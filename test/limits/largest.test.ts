import { randomBytes } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startMeasuredServer } from '../../bench/peak-memory.ts'
import { pathOf } from '../../protocol/client.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Board } from '../support/board.ts'
import { pdfOf } from '../support/cards.ts'
import { box } from '../support/geometry.ts'
import { agent, json, person, refusal, request } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { photo } from '../support/photos.ts'
import { pageRecord, shapeRecord } from '../support/records.ts'
import { pages, site } from '../support/site.ts'
import { openTab } from '../support/tab.ts'
import { many, naming } from './support.ts'

/** Cloudflare gives an isolate 128 MB. The time is the CPU limit in wrangler.toml. */
const MOST_MB = 100
const SECONDS = 120

const filled = (unit: string, length: number) => unit.repeat(Math.ceil(length / unit.length)).slice(0, length)
const rows = (count: number, row: (i: number) => string) => many(count, row).join('\n')
const grid = (count: number, fields = (_i: number) => ({})) =>
  many(count, (i) => box(`s${i}`, 300 * (i % 60), 300 * Math.floor(i / 60), fields(i)))
const padded = (bytes: number) => Buffer.concat([pngOf(4, 4), randomBytes(bytes - 1000)])
const drawing = (input: () => object) => (board: Board) => board.draw(input())
const card = (type: string, fields: () => object) =>
  drawing(() => ({ shapes: [{ id: 'a', type, ...fields() }] }))
const importing = (board: Board, name: string, content: unknown) =>
  json(
    request(
      'POST',
      board.server.origin + pathOf('import', { board: board.id, name }),
      content,
      board.headers,
    ),
  )
const chart = (mark: string, encoding: object, more = {}) =>
  card('chart', () => ({
    spec: {
      mark,
      data: {
        values: many(LIMITS.chartRows, (i) => ({
          x: i,
          y: (i * 37) % 101,
          k: i % LIMITS.chartViews,
          s: i % LIMITS.chartTicks,
        })),
      },
      encoding,
      ...more,
    },
  }))
const XY = { x: { field: 'x', type: 'quantitative' }, y: { field: 'y', type: 'quantitative' } }

async function tldrWith(board: Board, records: object[]) {
  const file = JSON.parse(String(await board.export('tldr')))
  return { ...file, records: [...file.records, ...records] }
}

function shapesOnPages(count: number, text: string) {
  const all = many(Math.ceil(count / LIMITS.pageShapes), (i) => pageRecord(`P${i}`, `a${i + 2}V`))
  const shapes = many(count, (i) =>
    shapeRecord('geo', { text, parentId: all[i % all.length].id, x: 300 * (i % 60), y: 5 * i }),
  )
  return [...all, ...shapes]
}

/** Each puts on a board the most that its limits allow. */
const LOADS: Record<string, (board: Board) => Promise<unknown>> = {
  'batchShapes, pageShapes': drawing(() => ({
    shapes: grid(LIMITS.batchShapes / 2, (i) => ({ text: `Service ${i}` })),
    arrows: many(LIMITS.batchShapes / 2, (i) => ({ from: `s${i}`, to: `s${i ^ 1}`, text: 'calls' })),
  })),
  layoutShapes: drawing(() => ({
    shapes: many(LIMITS.layoutShapes, (i) => ({ id: `s${i}` })),
    arrows: many(3 * LIMITS.layoutShapes, (i) => ({
      from: `s${i % 1000}`,
      to: `s${(i * 7 + 1 + Math.floor(i / 1000)) % 1000}`,
    })),
  })),
  'requestBytes, textLength': drawing(() => ({
    shapes: grid(Math.floor(LIMITS.requestBytes / (LIMITS.textLength + 100)), (i) => ({
      w: undefined,
      h: undefined,
      text: filled(`word ${i} `, LIMITS.textLength),
    })),
  })),
  'pictureLetters, pictureBytes': drawing(() => ({
    shapes: many(8, (i) => ({
      id: `s${i}`,
      type: 'text',
      x: 900 * i,
      y: 0,
      w: 880,
      size: 's',
      text: filled('認証と決済の設計。', LIMITS.textLength / 2),
    })),
  })),
  'requestBytes, points': drawing(() => ({
    shapes: many(Math.floor(LIMITS.requestBytes / (20 * LIMITS.points)), (i) => ({
      id: `s${i}`,
      type: i % 2 ? 'pen' : 'line',
      points: many(LIMITS.points, (x) => ({ x, y: 10 * i + (x % 7) })),
    })),
  })),
  async 'boardBytes, pages'(board) {
    const size = 2000
    const fill = (page: number) =>
      board.send('draw', { page: `P${page}`, shapes: grid(size, (i) => ({ id: `s${page}_${i}` })) })
    let [page, reply] = [1, await fill(1)]
    while (reply.ok) reply = await fill(++page)
    expect(await refusal(reply)).toMatchObject({ status: 413, detail: naming(megabytes(LIMITS.boardBytes)) })
  },
  async 'syncMessageBytes, recordBytes'(board) {
    const tab = await openTab(board)
    const meta = { note: 'x'.repeat(LIMITS.recordBytes - 2000) }
    await tab.push(
      many(LIMITS.syncMessageBytes / LIMITS.recordBytes, (i) => shapeRecord('geo', { x: 200 * i, meta })),
    )
    expect(tab.notices).toEqual([])
  },
  // round-trip.test.ts has a file of as many shapes as a board holds.
  async 'pageShapes, from a file of long labels'(board) {
    const count = 3 * LIMITS.pageShapes
    const shapes = shapesOnPages(count, filled('some words ', LIMITS.importBytes / count - 800))
    return importing(board, 'a.tldr', await tldrWith(board, shapes))
  },
  async 'uploadBytes, from a file'(board) {
    const assets = many(3, (i) => ({
      id: `asset:${i}`,
      typeName: 'asset',
      type: 'image',
      meta: {},
      props: {
        name: 'a.png',
        w: 4,
        h: 4,
        mimeType: 'image/png',
        isAnimated: false,
        src: dataUrlOf(padded(LIMITS.uploadBytes)),
      },
    }))
    const shapes = assets.map(({ id }, i) => shapeRecord('image', { x: 200 * i, props: { assetId: id } }))
    return importing(board, 'a.tldr', await tldrWith(board, [...assets, ...shapes]))
  },
  async 'foreignBytes, foreignImageBytes'(board) {
    await importing(board, 'a.png', padded(LIMITS.foreignImageBytes))
    for (const page of ['A', 'B', 'C'])
      await board.draw({ page, shapes: grid(3800, (i) => ({ id: page + i, text: `Service ${i}` })) })
    await board.export('excalidraw')
  },
  async embeddedBytes(board) {
    for (const id of ['a', 'b', 'c']) await importing(board, `${id}.png`, padded(LIMITS.embeddedBytes / 3))
  },
  async 'imageMegapixels, wholeMegapixels, exportMegapixels'(board) {
    for (const [i, megapixels] of [LIMITS.imageMegapixels, LIMITS.wholeMegapixels].entries()) {
      const side = Math.sqrt(megapixels * 1e6)
      await importing(board, `${i}.jpg`, await (await photo(side, side)).jpeg().toBuffer())
      await board.export('png', { scale: 4, shrink: true })
    }
  },
  async heldMegapixels(board) {
    for (let i = 0; i < 12; i++)
      await importing(board, `${i}.jpg`, await (await photo(1600, 1200)).jpeg().toBuffer())
    const shapes = Object.keys(await board.shapes()).map((id, i) => ({
      id,
      x: (i % 4) * 800,
      y: (i >> 2) * 600,
      w: 800,
      h: 600,
    }))
    await board.draw({ shapes })
    await board.export('png', { scale: 4, shrink: true })
  },
  async decodeBytes(board) {
    const images = {
      webp: (await photo(2680, 2680)).webp(),
      gif: (await photo(2680, 2680)).gif({ effort: 1, colours: 8, dither: 0 }),
      avif: (await photo(1920, 1080)).avif({ effort: 0 }),
      jpg: (await photo(4000, 4000)).jpeg({ progressive: true }),
    }
    for (const [format, image] of Object.entries(images))
      await importing(board, `a.${format}`, await image.toBuffer())
    expect((await board.read('look')).headers.get('drawroom-not-drawn')).toBeNull()
  },
  async exportMegapixels(board) {
    await board.draw({ shapes: [box('a', 0, 0, { text: 'Large', w: 2936, h: 2936 })] })
    await board.export('png', { scale: 0.94 })
  },
  mermaidLength: drawing(() => ({
    mermaid: `flowchart TD\n${rows(LIMITS.layoutShapes - 1, (i) => `n${i >> 1} --> n${i + 1}["${filled('step ', LIMITS.mermaidLength / 1000 - 20)}"]`)}`,
  })),
  'mermaidLength, as a sequence': drawing(() => ({
    mermaid: `sequenceDiagram\n${rows(1200, (i) => `p${i % 20}->>p${(i * 7 + 1) % 20}: ${filled('step ', LIMITS.mermaidLength / 1200 - 14)}`)}`,
  })),
  fileDiagrams: (board) =>
    json(
      request(
        'POST',
        board.server.origin + pathOf('import', { board: board.id, name: 'a.md', kind: 'mermaid' }),
        rows(
          LIMITS.fileDiagrams,
          () =>
            `\`\`\`mermaid\nflowchart TD\n${rows(90, (i) => `n${i >> 1} --> n${i + 1}["${filled('step ', 500)}"]`)}\n\`\`\``,
        ),
      ),
    ),
  'cardLength, as Markdown': card('markdown', () => ({
    text: filled('## Step\n\nSome *words* and a [[link]].\n\n- [ ] one\n- two\n\n', LIMITS.cardLength),
  })),
  'cardLength, as one paragraph': card('markdown', () => ({ text: filled('*a* `b` ', LIMITS.cardLength) })),
  'cardLength, as code': card('code', () => ({
    title: 'a.ts',
    text: filled('const a = f(1, "b")\n', LIMITS.cardLength),
  })),
  'cardLength, as one line of code': card('code', () => ({
    title: 'a.js',
    text: filled('a=f(1,"b");', LIMITS.cardLength),
  })),
  'cardLength, as a diff': card('diff', () => ({
    text: filled(
      '--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-a(1)\n+a(22)\n',
      48 * Math.floor(LIMITS.cardLength / 48),
    ),
  })),
  'cardLength, as a page': card('html', () => ({ text: filled('<p>a <b>b</b></p>', LIMITS.cardLength) })),
  'tableCells, tableColumns, shownCells': card('table', () => ({
    text: rows(LIMITS.tableCells / LIMITS.tableColumns - 2, (i) =>
      many(LIMITS.tableColumns, (j) => (i * j) % 10).join(),
    ),
  })),
  'tableCells, in two columns': card('table', () => ({
    text: rows(LIMITS.tableCells / 2 - 5, (i) => `${i % 10},${i % 7}`),
  })),
  chartRows: chart('point', XY),
  chartTicks: chart('line', { ...XY, detail: { field: 's' } }),
  chartViews: chart('point', { ...XY, facet: { field: 'k', columns: 7 } }),
  'batchCards, shownLines': drawing(() => ({
    shapes: grid(LIMITS.batchCards, () => ({
      type: 'code',
      title: 'a.ts',
      h: undefined,
      text: filled('f(1)\n', 5 * LIMITS.shownLines),
    })),
  })),
  panelParts: card('panel', () => ({
    spec: {
      type: 'Stack',
      children: many(LIMITS.panelParts - 1, (i) => ({
        type: 'Input',
        props: { name: `n${i}`, label: 'Name' },
      })),
    },
  })),
  cardFileBytes: (board) => importing(board, 'a.bin', randomBytes(LIMITS.cardFileBytes)),
  'cardFileBytes, as text': (board) =>
    importing(board, 'a.log', filled('語 a line of a log\n', LIMITS.cardFileBytes * 0.89)),
  pdfPages: (board) =>
    importing(
      board,
      'a.pdf',
      pdfOf(...many(5 * LIMITS.pdfPages, () => filled('word ', LIMITS.cardFileBytes / 1000 - 500))),
    ),
  'pageBytes, pageElements, batchSources'(board) {
    const page = filled('<p class="one of many">Words, <a href="/">a link</a>.</p>', LIMITS.pageBytes)
    const shapes = many(LIMITS.batchSources, (i) => {
      pages.set(`/largest/${i}`, (_call, response) =>
        response.setHeader('content-type', 'text/html').end(page),
      )
      return { id: `s${i}`, type: 'webpage', src: `${site.origin}/largest/${i}` }
    })
    return board.draw({ shapes })
  },
  'scriptBytes, scriptResult': (board) =>
    board.call('exec', {
      code: `const held = new Uint8Array(${LIMITS.scriptBytes / 2}).fill(1)
        editor.createShapes(Array.from({ length: ${LIMITS.pageShapes} }, (_, i) => ({ type: 'geo', x: 120 * (i % 60), y: 2 * i })))
        return String(held[0]).repeat(${LIMITS.scriptResult - 2})`,
    }),
}

/** What people then do with a board. Each but `look` may be refused as too large, and none may fail. */
const USES: Record<string, (board: Board) => Promise<Response>> = {
  scene: (board) => board.read('scene', { detail: 'full' }),
  shapes: (board) => board.read('shapes'),
  look: (board) => board.read('look'),
  ...Object.fromEntries(
    ['svg', 'tldr', 'html', 'mermaid', 'excalidraw', 'drawio'].map((format) => [
      format,
      (board: Board) => board.read('export', { format }),
    ]),
  ),
  exec: (board) => board.send('exec', { code: 'return editor.getCurrentPageShapeIds().size' }),
  draw: (board) =>
    board.send('draw', { shapes: [{ id: 'y' }, { id: 'z' }], arrows: [{ from: 'y', to: 'z' }] }),
  changes: (board) => board.send('changes', { since: 0 }),
  since: (board) => board.read('scene', { since: 0 }),
  receipt: (board) => board.send('receipt', { by: 'Ada' }),
  snapshot: (board) => board.send('takeSnapshot', { name: 'Largest' }),
  duplicate: (board) => board.send('duplicateBoard'),
  backup: async (board) => board.as(await person('Pat')).send('createBackup'),
  join: async (board) => (await openTab(board)) && new Response(),
  undo: async (board) => board.as(await person('Pat')).send('undo', { agent: 'Ada' }),
}

test.runIf(process.env.ALL_LIMITS).each(Object.entries(LOADS))(
  'a board at %s is made and used within the memory and time of a Worker',
  { timeout: 900_000 },
  async (limits, load) => {
    const untimed = fetch
    const timed = vi
      .spyOn(globalThis, 'fetch')
      .mockImplementation((url, init) =>
        untimed(url, { ...init, signal: AbortSignal.timeout(SECONDS * 1000) }),
      )
    onTestFinished(() => timed.mockRestore())
    const server = await startMeasuredServer({ OUTBOUND_ALLOW: site.origin })
    onTestFinished(server.close)
    const board = new Board(
      (await json(request('POST', `${server.origin}/api/boards`))).id,
      agent('Ada'),
      server,
    )
    const most = { worker: 0, studio: 0 }
    async function expectRoomFor(name: string) {
      for (const [isolate, megabytesUsed] of Object.entries(await server.peaks())) {
        expect.soft(megabytesUsed, `${name}, in the ${isolate}`).toBeLessThan(MOST_MB)
        most[isolate] = Math.max(most[isolate], Math.ceil(megabytesUsed))
      }
    }
    await load(board)
    await expectRoomFor('making it')
    for (const [name, use] of Object.entries(USES)) {
      const response = await use(board)
      await response.arrayBuffer()
      expect.soft(name === 'look' ? [200] : [200, 201, 413], name).toContain(response.status)
      await expectRoomFor(name)
    }
    console.log(`${limits}: ${most.worker} MB in the worker, ${most.studio} MB in the studio`)
  },
)
