import { warn } from './terminal.ts'

/** Does nothing with `CI` set. */
export async function openInBrowser(url: string): Promise<void> {
  if (process.env.CI) return
  const { default: open } = await import('open')
  await open(url).catch(() => warn('Open the link in a browser.'))
}
