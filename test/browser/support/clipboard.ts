import type { Page } from '@playwright/test'
import { isFirefox } from './firefox.ts'

export async function allowClipboard(page: Page) {
  if (!isFirefox) await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
}
