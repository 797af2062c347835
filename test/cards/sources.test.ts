import { randomBytes } from 'node:crypto'
import { expect, onTestFinished, test } from 'vitest'
import { kind as webpage } from '../../cards/webpage/card.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { importInto, refusalOf } from '../import/support.ts'
import { newBoard } from '../support/board.ts'
import { DIFF, FORM, pdfOf } from '../support/cards.ts'
import { person } from '../support/http.ts'
import { MAGENTA, pictureOf, pngOf } from '../support/images.ts'
import { pages, serveSite, site } from '../support/site.ts'

async function imported(name, content, query = {}) {
  const board = await newBoard()
  const { created, repairs } = await importInto(board, name, content, query)
  return { board, repairs, card: await board.call('getCard', { id: created[0] }) }
}

test.each([
  ['Plan.MD', '# Plan', 'markdown'],
  ['main.go', 'package main', 'code'],
  ['Makefile', 'all:\n\tcc', 'code'],
  ['fix.patch', DIFF, 'diff'],
  ['a.tsv', 'a\tb\n1\t2', 'table'],
  ['ship.panel.json', JSON.stringify(FORM), 'panel'],
  ['page.html', '<p>Hi', 'html'],
  ['model.bin', Uint8Array.of(0xff, 0, 1), 'file'],
])('%s is imported as its kind', async (name, content, type) => {
  expect((await imported(name, content)).card).toMatchObject({ type, title: name })
})

test('a text file is the same card with CRLF or a byte-order mark, and one that does not decode is refused', async () => {
  const text = '# Café\n\n- [ ] One\n'
  const { card } = await imported('a.md', text)
  for (const saved of [
    text.replaceAll('\n', '\r\n'),
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ])
    expect((await imported('a.md', saved)).card).toEqual(card)
  expect((await refusalOf('a.md', Buffer.from(text, 'latin1'))).detail).toContain(
    'Save it again with the encoding UTF-8',
  )
  expect(await refusalOf('a.diff', 'Words')).toMatchObject({
    code: 'bad_file',
    detail: expect.stringMatching(/^"a.diff": line 1/),
  })
})

test('a file given to a card keeps its arrows, whatever kind it now is', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'doc', type: 'markdown', text: 'Old' },
      { id: 'box', x: 900, y: 0 },
    ],
    arrows: [{ from: 'doc', to: 'box' }],
  })
  expect(await importInto(board, 'new.bin', Uint8Array.of(0), { id: 'doc' })).toMatchObject({
    created: [],
    removed: [],
  })
  expect([(await board.shapes()).doc.type, Object.keys(await board.arrows())]).toEqual(['file', ['doc>box']])
})

test("a PDF's text is read, and a damaged one is still a file", async () => {
  const { board, card } = await imported('spec.pdf', pdfOf('Refunds take a day', 'Second page'))
  expect(await board.text({ ids: [card.id] })).toMatch(/PDF, 2 pages.*\|Refunds take a day\n\|\[page 2]/s)
  const damaged = await imported('cut.pdf', '%PDF-1.7 and no more')
  expect([damaged.card.type, damaged.repairs.join()]).toEqual(['file', expect.stringContaining('damaged')])
})

test('a file at the limit survives an export and an import, and is served inert; a larger one is refused', async () => {
  const bytes = Buffer.concat([Buffer.from('<script>\0'), randomBytes(LIMITS.cardFileBytes - 9)])
  const { board, card } = await imported('a\'"b.dat', bytes)
  const other = await newBoard()
  await importInto(other, 'board.tldr', await board.export('tldr'))
  const response = await other.send('downloadCard', { id: card.id })
  expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true)
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': "inline; filename*=UTF-8''a%27%22b.dat",
    'content-security-policy': expect.stringMatching(/^sandbox/),
  })
  expect((await refusalOf('b.dat', Buffer.concat([bytes, Buffer.of(0)]))).status).toBe(413)
})

test('a text file that is too long for a card is kept whole as a file', async () => {
  const { card, repairs } = await imported('big.log', 'x\n'.repeat(LIMITS.cardLength / 2 + 1))
  expect([card.type, repairs.join()]).toEqual(['file', expect.stringContaining('kept whole')])
})

test('a web page has its title, picture and readable text, is refreshed, and unfurls the same way', async () => {
  let news = 'Le café is open'
  pages.set('/old', (_call, response) => response.writeHead(301, { location: '/blog/post' }).end())
  pages.set('/blog/cover.png', (_call, response) => response.end(pngOf(40, 20)))
  pages.set('/blog/post', (_call, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(
      Buffer.from(
        `<!doctype html><html><head><meta charset="windows-1252"><title>Queues &amp; you</title><meta property="og:image" content="cover.png">
        <meta name="description" content="On queues"></head><body><nav><a href="/">Menu</a></nav><script>secret()</script>
        <article><h2>Why</h2><p>${news}, says <a href="more">this</a>. ${'A queue takes the load, and hands it on. '.repeat(20)}</p></article></body></html>`,
        'latin1',
      ),
    ),
  )
  const input = { shapes: [{ id: 'post', type: 'webpage', url: `${site.origin}/old` }] }
  const board = await newBoard(input)
  const { text, options } = await board.call('getCard', { id: 'post' })
  expect(options).toMatchObject({ heading: 'Queues & you', description: 'On queues' })
  expect(text).toContain(`## Why\n\nLe café is open, says [this](${site.origin}/blog/more).`)
  expect(text).not.toMatch(/Menu|secret/)
  expect(pictureOf(await board.export('png')).count(MAGENTA)).toBeGreaterThan(10_000)

  news = 'It has closed'
  await board.draw(input)
  expect(await board.text({ ids: ['post'] })).toContain(news)

  const { title, image } = await board.as(await person('Pat')).call('unfurl', { url: `${site.origin}/old` })
  expect([title, (await fetch(board.server.origin + image)).headers.get('content-type')]).toEqual([
    'Queues & you',
    'image/png',
  ])
})

test('a page and its picture go through the guard', async () => {
  let strays = 0
  const unlisted = await serveSite((_call, response) => response.end(String(strays++)))
  onTestFinished(unlisted.close)
  pages.set('/away', (_call, response) => response.writeHead(302, { location: unlisted.origin }).end())
  pages.set('/pictured', (_call, response) =>
    response.end(`<meta property="og:image" content="${unlisted.origin}/a.png"><title>Fine</title>`),
  )
  pages.set('/huge', (_call, response) => response.end(Buffer.alloc(LIMITS.pageBytes + 1)))
  const board = await newBoard()
  const drawing = (src) => ({ shapes: [{ id: 'page', type: 'webpage', src }] })
  for (const [src, why] of [
    [unlisted.origin, 'private'],
    [`${site.origin}/away`, 'private'],
    [`${site.origin}/missing`, 'status 404'],
    [`${site.origin}/huge`, 'larger than 5 MB'],
    ['file:///etc/hosts', 'not an http(s) URL'],
  ])
    expect(await board.refuses(drawing(src))).toMatchObject({
      field: 'shapes[0].src',
      detail: expect.stringContaining(why),
    })
  await board.draw(drawing(`${site.origin}/pictured`))
  expect(await board.text()).toContain('Fine')
  expect(strays).toBe(0)
})

test('a page shows its title once, though its article starts with it', async () => {
  const blocks = await webpage.blocks(
    { text: '# Queues\n\nThey wait.', options: { url: site.origin, heading: 'Queues' } },
    { lines: 10 },
  )
  expect(JSON.stringify(blocks).match(/Queues|They wait/g)).toEqual(['Queues', 'They wait'])
})
