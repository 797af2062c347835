import { expect, type Page } from '@playwright/test'
import { isFirefox } from './firefox.ts'

export async function allowClipboard(page: Page) {
  if (!isFirefox) await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
}

/** Copies the selected shapes, and waits until the clipboard has them. */
export async function copySelection(page: Page) {
  await page.keyboard.press('ControlOrMeta+c')
  await expect
    .poll(() =>
      page.evaluate(async () =>
        (await (await navigator.clipboard.read())[0]?.getType('text/html').catch(() => {}))?.text(),
      ),
    )
    .toContain('data-tldraw')
}
