import { decode } from 'fast-png'
import { shapeIn } from './support/canvas.ts'
import { expect, open, test } from './support/fixtures.ts'

const SCRIPTS = {
  japanese: 'ユーザー認証サービス、再試行します。',
  chinese: '订单服务写入数据库（主库）',
  korean: '사용자 인증 서비스',
  emoji: '🚀 ship ✅ 👩‍💻 ❤️ ⚡ ⭐ 🇯🇵',
  cyrillic: 'Служба проверки заказов',
  greek: 'Υπηρεσία ελέγχου χρηστών',
  arabic: 'خدمة مصادقة المستخدم 42',
  hebrew: 'שירות אימות API משתמשים',
}
const paragraph = (text, mark?) => ({
  type: 'paragraph',
  content: [{ type: 'text', text, ...(mark && { marks: [{ type: mark }] }) }],
})
const FORMS = {
  plain: (text) => paragraph(text),
  bold: (text) => paragraph(text, 'bold'),
  italic: (text) => paragraph(text, 'italic'),
  code: (text) => paragraph(text, 'code'),
  list: (text) => ({
    type: 'bulletList',
    content: [text, 'two'].map((item) => ({ type: 'listItem', content: [paragraph(item)] })),
  }),
}

function fallbacksFetchedBy(page) {
  const files: string[] = []
  page.on('request', (request) => files.push(...(request.url().match(/noto-.*/) ?? [])))
  return files
}

const sizesIn = (page) =>
  page.evaluate(() =>
    Object.fromEntries(
      window.editor.getCurrentPageShapes().map(({ id }) => {
        const { w, h } = window.editor.getShapeGeometry(id).bounds
        return [id.replace('shape:', ''), { w, h }]
      }),
    ),
  )

test('every script has the size in the browser that it has on the server', async ({
  person,
  board,
  agent,
}) => {
  const shapes = ['draw', 'sans', 'serif', 'mono'].flatMap((font, column) =>
    Object.entries(SCRIPTS)
      .flatMap(([script, text]) =>
        Object.entries(FORMS).map(([form, block]) => [`${script}-${form}`, block(text)]),
      )
      .flatMap(([name, block], row) =>
        [{}, { autoSize: false, w: 170 }].map((width, i) => ({
          id: `${name}.${font}.${i}`,
          type: 'text',
          x: column * 800 + i * 560,
          y: row * 200,
          props: { font, ...width, richText: { type: 'doc', content: [block] } },
        })),
      ),
  )
  await agent('exec', { board: board.id, code: `editor.createShapes(${JSON.stringify(shapes)})` })
  const onServer = (await board.read()).shapes
  expect(onServer).toHaveLength(shapes.length)
  const tab = await open(await person(), board)

  const mismatches = async () => {
    const inBrowser = await sizesIn(tab)
    // Code sits a little off the hand-drawn font's baseline, which makes each such line a pixel taller.
    const slack = (id, h) => (id.includes('code.draw') ? Math.ceil(h / 32) : 1)
    return onServer
      .filter(
        ({ id, w, h }) => Math.abs(w - inBrowser[id].w) > 1 || Math.abs(h - inBrowser[id].h) > slack(id, h),
      )
      .map(({ id }) => id)
  }
  // Measuring this many labels keeps a busy machine from answering for a long while.
  await expect.poll(mismatches, { timeout: 60_000 }).toEqual([])
})

test('a label out of view has its size too', async ({ person, board }) => {
  await board.draw({
    shapes: [
      { id: 'far', type: 'text', text: SCRIPTS.korean, x: 90_000, y: 0 },
      { id: 'near', x: -90_000, y: 0 },
    ],
  })
  const tab = await open(await person(), board)
  const { w } = await board.shape('far')
  await expect(shapeIn(tab, 'far')).toBeHidden()
  await expect.poll(async () => Math.abs((await sizesIn(tab)).far.w - w)).toBeLessThanOrEqual(1)
})

test('unsized boxes hold their labels with no word split', async ({ person, board }) => {
  const labels = ['db.internal:5432', 'ユーザー認証サービス', '🚀 ship']
  await board.draw({ shapes: labels.map((text, n) => ({ id: `s${n}`, text })) })
  const tab = await open(await person(), board)
  await tab.waitForFunction(() =>
    ['drawroom_fallback', 'drawroom_emoji'].every((name) =>
      [...document.fonts].some(({ family, status }) => family === name && status === 'loaded'),
    ),
  )
  await tab.evaluate(() => document.fonts.ready)
  for (const n of labels.keys()) {
    const lines = await shapeIn(tab, `s${n}`)
      .locator('p')
      .evaluate((p) => Math.round(p.offsetHeight / parseFloat(getComputedStyle(p).lineHeight)))
    expect(lines).toBe(1)
    expect(await board.shape(`s${n}`)).toMatchObject((await sizesIn(tab))[`s${n}`])
  }
  // The labels are black, so any red is the rocket's.
  const { data, channels } = decode(await shapeIn(tab, 's2').screenshot())
  expect(data.some((red, i) => i % channels === 0 && red > data[i + 2] + 100)).toBe(true)
})

test('a board in Latin script fetches no fallback, even for a picture', async ({ person, board }) => {
  const fonts = ['draw', 'sans', 'serif', 'mono']
  await board.draw({
    shapes: fonts.map((font) => ({ id: font, font, text: 'Crème brûlée #1 – “Łódź” 2 €' })),
  })
  const page = await person()
  const fetched = fallbacksFetchedBy(page)
  await open(page, board)
  await page.waitForFunction(() => document.adoptedStyleSheets[0].cssRules.length > 0)
  await page.evaluate(async () => {
    await window.editor.toImage(window.editor.getCurrentPageShapes())
    await document.fonts.ready
  })
  expect(fetched).toEqual([])

  await board.draw({ shapes: [{ id: 'sans', text: 'שלום' }] })
  await expect.poll(() => fetched).toEqual(['noto-sans-hebrew-hebrew.woff2'])
})
