import { expect, test } from 'vitest'
import { hashOf } from '../../protocol/uploads.ts'
import { stage, texts } from '../steering/support.ts'

const app = (text: string) => ({ id: 'app', type: 'app', text, x: 0, y: 400 })
const FINE = 'export default () => <p>Hello</p>'

test.each([
  ['const a = 1\r\nlet = = 2', /shapes\[0].text: line 2: Unexpected token/],
  [
    "\nimport dayjs from 'dayjs'\nexport default dayjs",
    /line 2: an app cannot import "dayjs". It has react.*lucide-react and recharts/,
  ],
  ['const note = "require(\'fs\')"\nfunction App() {}', /export default/],
  [`x = ${'(a = '.repeat(40)}1${') => 1'.repeat(40)}`, /nest too deeply/],
  [`x = ${'['.repeat(50_000)}`, /nest too deeply/],
])('an app that cannot run is refused with the cause: %#', async (text, detail) => {
  const { ada } = await stage()
  expect((await ada.refuses({ shapes: [app(text)] })).detail).toMatch(detail)
})

test('an error reaches the agent that wrote the app, once, and no agent if a person wrote it', async () => {
  const { ada, pat } = await stage({ shapes: [app(FINE)] })
  const report = async (text: string) =>
    pat.call('reportCardError', { id: 'app', version: await hashOf(text), message: 'Line 1: boom' })
  for (const text of ['an older version', FINE, FINE]) await report(text)
  expect(texts(await ada.call('inbox'))).toEqual([
    'Your app "app" failed in a browser: "Line 1: boom". Mend it.',
  ])
  expect(await ada.text({ ids: ['app'] })).toContain('error in a browser "Line 1: boom"')

  await pat.draw({ shapes: [app(`${FINE}\n`)] })
  expect(await ada.text({ ids: ['app'] })).not.toContain('boom')
  await report(`${FINE}\n`)
  expect(texts(await ada.call('inbox'))).toEqual([])
})
