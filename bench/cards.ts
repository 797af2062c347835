import { readFileSync } from 'node:fs'
import { type Browser, chromium, type Page } from '@playwright/test'
import type { Editor } from 'tldraw'
import type { Client } from '../protocol/client.ts'
import type { ShapeInput } from '../protocol/operations/draw.ts'
import { fromRoot } from '../scripts/paths.ts'
import { ensureChromium } from '../test/browser/support/chromium.ts'
import { sample, SAMPLES } from '../test/support/cards.ts'
import { boardOf } from './draws.ts'
import { shown, spreadOf } from './samples.ts'

type Tab = Window & { editor?: Editor }

const COUNT = 200
const COLUMNS = 20
const ROUNDS = 5
const CELL = { w: 480, h: 400, gap: 40 }

const placeOf = (i: number): { x: number; y: number } => ({
  x: (i % COLUMNS) * (CELL.w + CELL.gap),
  y: Math.floor(i / COLUMNS) * (CELL.w + CELL.gap),
})

async function tabOn(browser: Browser, call: Client, shapes: ShapeInput[]): Promise<Page> {
  const { url } = await call('getBoard', { board: await boardOf(call, [{ shapes }]) })
  const tab = await browser.newPage()
  await tab.goto(url)
  await tab.waitForFunction(() => (window as Tab).editor)
  return tab
}

/** Runs in the tab: frames a second, while the camera moves by 12 screen pixels a frame. */
async function pan({ z, y, width }: { z: number; y: number; width: number }): Promise<number> {
  const editor = (window as Tab).editor!
  const frames = Math.min(200, Math.floor((width * z) / 12))
  const start = performance.now()
  for (let frame = 0; frame < frames; frame++) {
    editor.setCamera({ x: (-12 * frame) / z, y: -y, z }, { immediate: true })
    await new Promise(requestAnimationFrame)
  }
  return (1000 * frames) / (performance.now() - start)
}

/** Rests the camera on each part of the way, so that the cards there are made and the pan is over their content. */
async function visit(tab: Page, z: number, width: number): Promise<void> {
  for (let x = Math.min(width, 2400 / z); x > -1000 / z; x -= 1000 / z) {
    await tab.evaluate((camera) => void (window as Tab).editor!.setCamera(camera), {
      x: -Math.max(0, x),
      y: 0,
      z,
    })
    await tab.waitForLoadState('networkidle')
    await tab.waitForTimeout(4000)
  }
}

async function scriptBytes(tab: Page): Promise<number> {
  const paths = await tab.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
  )
  return paths
    .filter((path) => path.endsWith('.js'))
    .reduce((sum, path) => sum + readFileSync(fromRoot('dist/client', path)).length, 0)
}

export async function cards(call: Client): Promise<void> {
  const browser = await chromium.launch({ executablePath: ensureChromium(), args: ['--disable-gpu'] })
  try {
    const types = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]
    const all = Array.from({ length: COUNT }, (_, i) => i)
    const mixed = all.map(
      (i) =>
        sample(types[i % types.length]!, { id: `s${i}`, ...placeOf(i), w: CELL.w, h: CELL.h }) as ShapeInput,
    )
    const notes = all.map((i): ShapeInput => ({
      id: `s${i}`,
      type: 'note',
      text: `Note ${i}: a few words`,
      ...placeOf(i),
      w: CELL.w,
    }))
    const tabs = { notes: await tabOn(browser, call, notes), cards: await tabOn(browser, call, mixed) }
    console.log(
      `\nA board with no cards loads ${(await scriptBytes(tabs.notes)).toLocaleString('en')} bytes of script.`,
    )

    const width = COLUMNS * (CELL.w + CELL.gap)
    const rows: Record<string, Record<string, string>> = {}
    for (const z of [1, 0.5, 0.25, 0.1]) {
      await visit(tabs.cards, z, width)
      const rates = { notes: [] as number[], cards: [] as number[] }
      for (let round = 0; round <= ROUNDS; round++) {
        for (const name of ['notes', 'cards'] as const) {
          await tabs[name].evaluate(
            (zoom) => void (window as Tab).editor!.setCamera({ x: 0, y: 0, z: zoom }),
            z,
          )
          await tabs[name].waitForTimeout(1500)
          const rate = await tabs[name].evaluate(pan, { z, y: 0, width })
          if (round > 0) rates[name].push(rate)
          // With nothing in view, a tab takes nothing from the other's turn.
          await tabs[name].evaluate(
            (zoom) => void (window as Tab).editor!.setCamera({ x: 1e6, y: 0, z: zoom }),
            z,
          )
        }
      }
      rows[`zoom ${100 * z}%`] = {
        cards: shown(spreadOf(rates.cards), ' fps'),
        notes: shown(spreadOf(rates.notes), ' fps'),
        ratio: shown(spreadOf(rates.cards.map((rate, i) => (100 * rate) / rates.notes[i]!)), '%'),
      }
    }
    console.log(`Panning over ${COUNT} mixed cards, against ${COUNT} notes. The aim is 80% at least.`)
    console.table(rows)
  } finally {
    await browser.close()
  }
}
