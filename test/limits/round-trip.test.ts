import { randomBytes } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { leanRecord } from '../../canvas/formats/lean-tldr.ts'
import { TldrSize, toTldr } from '../../canvas/formats/tldr.ts'
import { clientOf, signIn } from '../../cli/caller.ts'
import { labelled, parseDrawing, stableText, summaryOf } from '../../cli/mirror/drawing.ts'
import { syncMirror } from '../../cli/mirror/sync.ts'
import type { Client } from '../../protocol/client.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { pageRecord, shapeRecord } from '../support/records.ts'
import { origin, startHarness } from '../support/server.ts'
import { many } from './support.ts'

/** What Cloudflare passes in one call between Workers, and in one request. */
const RPC_BYTES = 32 * 2 ** 20
const REQUEST_BYTES = 100 * 2 ** 20

const call = clientOf(origin, await signIn(origin, 'Pat'))
const asOnWindows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`
const exported = async (client: Client, board: string) =>
  labelled(parseDrawing(await (await client('export', { board, format: 'tldr' })).bytes(), board), {
    id: board,
    title: 'Full',
  })
const digestOf = async (client: Client, board: string) => summaryOf(await exported(client, board)).digest

test("the limits of a file hold a full board, and are within Cloudflare's", () => {
  expect(LIMITS.fileShapes).toBeGreaterThanOrEqual(LIMITS.pages * LIMITS.pageShapes)
  expect(LIMITS.drawingRecordsBytes).toBeGreaterThan(LIMITS.boardBytes)
  expect(LIMITS.drawingRecordsBytes).toBeLessThan(RPC_BYTES)
  expect(LIMITS.drawingBytes).toBeGreaterThan(LIMITS.drawingRecordsBytes + 2 * LIMITS.embeddedBytes)
  expect(LIMITS.drawingBytes).toBeLessThan(REQUEST_BYTES)
})

test("what the studio reads has no indentation, images or cards' texts, and they all come back", async () => {
  const text = '"Quoted" \\ {braces} [é認]\n'.repeat(2000)
  const shapes = [
    { id: 'a', text: '"}]\\' },
    { id: 'photo', src: dataUrlOf(Buffer.concat([pngOf(4, 4), randomBytes(20_000)])) },
    { id: 'notes', type: 'code', text },
  ] as const
  const { board } = await call('draw', { board: crypto.randomUUID(), create: true, shapes: [...shapes] })
  const drawing = await exported(call, board)
  const [indented, byRecord] = [stableText(drawing), stableText(drawing, 0)]
  expect(byRecord.split('\n').length).toBe(drawing.records.length + 3)
  expect(JSON.stringify(drawing.records.map(leanRecord)).length).toBeLessThan(5000)
  // Line ends alone can take a file past the limit.
  expect(stableText(drawing, Buffer.byteLength(indented))).toBe(byRecord)

  for (const file of [indented, byRecord].map(asOnWindows)) {
    for (const replace of [false, true]) {
      const { id } = await call('createBoard', {})
      await call('import', { board: id, name: 'a.tldr', replace, file: new Blob([file]) })
      expect(await digestOf(call, id)).toBe(summaryOf(drawing).digest)
    }
  }
})

test('a file that is read in several batches keeps the images of every page', async () => {
  const pages = many(3, (i) => pageRecord(`P${i}`, `a${i + 1}`))
  const assets = many(3, (i) => ({
    ...{ id: `asset:${i}`, typeName: 'asset', type: 'image', meta: {} },
    props: {
      name: 'a.png',
      w: 4,
      h: 4,
      mimeType: 'image/png',
      isAnimated: false,
      src: dataUrlOf(pngOf(4 + i, 4)),
    },
  }))
  const shapes = pages.flatMap(({ id: parentId }, i) => [
    ...many(5, () => shapeRecord('geo', { parentId, meta: { note: 'x'.repeat(450_000) } })),
    ...[0, i].map((n) => shapeRecord('image', { parentId, props: { assetId: `asset:${n}` } })),
  ])
  for (const replace of [false, true]) {
    const { id: board } = await call('createBoard', {})
    await call('import', {
      board,
      name: 'a.tldr',
      replace,
      file: new Blob([toTldr([...assets, ...pages, ...shapes])]),
    })
    const { records } = await exported(call, board)
    const sourcesOf = (all) => all.flatMap(({ props }) => props?.src ?? []).toSorted()
    expect(sourcesOf(records)).toEqual(sourcesOf(assets))
  }
})

test('export refuses a file that import would', () => {
  const heavy = shapeRecord('geo', { meta: { note: 'x'.repeat(LIMITS.drawingRecordsBytes) } })
  expect(() => new TldrSize().add(heavy, JSON.stringify(heavy))).toThrow(
    megabytes(LIMITS.drawingRecordsBytes),
  )
})

/** A server with a project of its own. */
async function mirrored() {
  const { origin: url, harness } = await startHarness({ LOCAL_MODE: 'true' })
  const root = mkdtempSync(join(tmpdir(), 'drawroom-'))
  onTestFinished(() => harness.close().then(() => rmSync(root, { recursive: true })))
  mkdirSync(join(root, 'boards'))
  const server = { url, instance: url, mirror: await signIn(url, 'Project files') }
  const sync = () => syncMirror({ root, data: root }, server, { isThorough: true })
  return { client: clientOf(url, server.mirror), sync, file: join(root, 'boards/full.tldr') }
}

test.runIf(process.env.ALL_LIMITS).each([0.25, 1])(
  'a board at %s of boardBytes and embeddedBytes is saved, imported, replaced and loaded',
  { timeout: 900_000 },
  async (share) => {
    const times: string[] = []
    async function timed<Result>(what: string, work: () => Promise<Result>) {
      const start = performance.now()
      const result = await work()
      times.push(`${what} ${((performance.now() - start) / 1000).toFixed(1)} s`)
      return result
    }
    const [ours, theirs] = [await mirrored(), await mirrored()]
    const { client } = ours
    const { id: board } = await client('createBoard', { title: 'Full' })
    const pages = many(16, (i) => pageRecord(`P${i}`, `a${'123456789ABCDEFG'[i]}`))
    const shapeAt = (i: number) =>
      shapeRecord('geo', { text: `Service ${i}`, parentId: pages[i % 16].id, x: 300 * (i % 61), y: 5 * i })
    const count = Math.floor((share * LIMITS.boardBytes - 200_000) / JSON.stringify(shapeAt(50_000)).length)
    const file = new Blob([toTldr([...pages, ...many(count, shapeAt)])])
    await client('import', { board, name: 'a.tldr', replace: true, file })
    const third = (share * LIMITS.embeddedBytes) / 3 - 1000
    for (const name of ['a.png', 'b.png'])
      await client('import', { board, name, file: new Blob([pngOf(4, 4), randomBytes(third)]) })
    for (let n = 0; n < 8; n++)
      await client('import', {
        board,
        name: `${n}.txt`,
        file: new Blob([`"${n}"\n`.repeat(Math.floor(third / 32))]),
      })

    expect(await timed('save', ours.sync)).toMatchObject({ saved: ['full.tldr'], warnings: [] })
    const saved = Buffer.from(asOnWindows(readFileSync(ours.file, 'utf8')))
    const { digest, shapes } = summaryOf(parseDrawing(saved, 'full.tldr'))
    for (const replace of [false, true]) {
      const { id } = await client('createBoard', { title: 'Full' })
      const input = { board: id, name: 'a.tldr', replace, file: new Blob([saved]) }
      await timed(replace ? 'replace' : 'import', () => client('import', input))
      expect((await client('getBoard', { board: id })).shapes).toBe(shapes)
      expect(!replace || (await digestOf(client, id)) === digest).toBe(true)
    }
    writeFileSync(theirs.file, saved)
    expect((await timed('load', theirs.sync)).warnings).toEqual([])
    expect(await digestOf(theirs.client, board)).toBe(digest)
    console.log(`${shapes} shapes, ${Math.round(saved.length / 2 ** 20)} MB: ${times.join(', ')}`)
  },
)
