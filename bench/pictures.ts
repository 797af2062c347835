import { chromium } from '@playwright/test'
import type { Editor } from 'tldraw'
import type { Client } from '../protocol/client.ts'
import { LIMITS } from '../protocol/limits.ts'
import { ensureChromium } from '../test/browser/support/chromium.ts'
import { ARCHITECTURE } from '../test/support/fixtures.ts'
import { boardOf } from './draws.ts'
import { compared, interleaved } from './samples.ts'

type Tab = Window & { editor?: Editor }

/** Runs in the tab. The picture is the size of `look`'s, and stays there, so the browser pays for no transfer. */
async function toImage(pixels: number): Promise<void> {
  const editor = (window as Tab).editor!
  const { w, h } = editor.getCurrentPageBounds()!
  const scale = Math.min(2, pixels / Math.max(w, h))
  await editor.toImage([...editor.getCurrentPageShapeIds()], { format: 'png', scale, pixelRatio: 1 })
}

export async function pictures(call: Client): Promise<void> {
  const { draw, grow200 } = ARCHITECTURE
  const browser = await chromium.launch({ executablePath: ensureChromium() })
  const rows: Record<string, Record<string, string>> = {}
  try {
    // The browser takes seconds over the larger board.
    for (const { draws, rounds, warmUps } of [
      { draws: [draw], rounds: 11, warmUps: 4 },
      { draws: [draw, grow200], rounds: 5, warmUps: 1 },
    ]) {
      const board = await boardOf(call, draws)
      const { url, shapes } = await call('getBoard', { board })
      const tab = await browser.newPage()
      await tab.goto(url)
      await tab.waitForFunction(
        (all) => (window as Tab).editor?.getCurrentPageShapeIds().size === all,
        shapes,
      )
      const cases = {
        look: () => call('look', { board }),
        'editor.toImage': () => tab.evaluate(toImage, LIMITS.picturePixels),
      }
      rows[`${shapes} shapes`] = compared(await interleaved(cases, rounds, warmUps))
      await tab.close()
    }
  } finally {
    await browser.close()
  }
  console.log('\nA PNG over HTTP, against editor.toImage in a warm Chromium. The aim is 1× at most.')
  console.table(rows)
}
