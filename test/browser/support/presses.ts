import type { Locator, Page } from '@playwright/test'
import { isFirefox } from './firefox.ts'

/** A double-click at its worst: the second click lands once `settled` has seen what the first one did. */
export async function doubleClick(button: Locator, settled: () => Promise<unknown>) {
  await button.click()
  await settled()
  // There Playwright cannot send a click as the second of two.
  if (isFirefox) return
  await button.page().mouse.down({ clickCount: 2 })
  await button.page().mouse.up({ clickCount: 2 })
}

/** Counts the writes that a page sends to matching addresses from now on. */
export function watchWrites(page: Page, address: RegExp) {
  let writes = 0
  page.on('request', (request) => {
    if (request.method() !== 'GET' && address.test(request.url())) writes++
  })
  return () => writes
}
