import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, type BrowserContextOptions, expect, type Page } from '@playwright/test'
import { startServer } from '../../../cli/server/launch.ts'
import type { Settings } from '../../../cli/settings.ts'
import { type Client, createClient } from '../../../protocol/client.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { Board } from '../../../protocol/operations/boards.ts'
import { HARMLESS, insertTextAsTyped, isFirefox } from './firefox.ts'

export { expect }

export interface TestBoard extends Board {
  /** Draws as the agent. */
  draw(input: Input<'draw'>): Promise<Output<'draw'>>
  read(): Promise<Output<'shapes'>>
  shape(id: string): Promise<Output<'shapes'>['shapes'][number] | undefined>
}

interface Fixtures {
  /** An agent called Claude. */
  agent: Client
  board: TestBoard
  /** A new person, in a browser of their own, on a blank page. `expected` matches faults and requests that the test brings about, and `via` is a second origin of ours. */
  person(options?: BrowserContextOptions & { expected?: RegExp; via?: string }): Promise<Page>
  /** A person who has `board` open. */
  tab: Page
}

export async function open(page: Page, { url }: Board) {
  await page.goto(url)
  await page.waitForFunction(() => window.editor)
  return page
}

/** A server on empty storage, for as long as `use` runs. */
export async function withServer(settings: Settings, use: (url: string) => Promise<void>) {
  const data = mkdtempSync(join(tmpdir(), 'drawroom-browser-'))
  const server = await startServer({ port: 0, data, settings })
  await use(server.url)
  await server.stop()
  rmSync(data, { recursive: true, force: true, maxRetries: 5 })
}

export const test = base.extend<Fixtures, { localUrl: string }>({
  // Each worker has its own, so that one test's list of boards does not change under it.
  localUrl: [({ browserName: _ }, use) => withServer({}, use), { scope: 'worker' }],
  baseURL: ({ localUrl }, use) => use(localUrl),

  agent: ({ baseURL }, use) => use(createClient(baseURL!, { 'X-Agent-Name': 'Claude' })),

  async board({ agent }, use) {
    const board = await agent('createBoard', { title: 'Checkout' })
    const read = () => agent('shapes', { board: board.id })
    await use({
      ...board,
      draw: (input) => agent('draw', { board: board.id, ...input }),
      read,
      shape: async (id) => (await read()).shapes.find((shape) => shape.id === id),
    })
  },

  // Every test also holds that no page throws, breaks its CSP or asks a third party for anything.
  async person({ browser, baseURL }, use) {
    const faults: string[] = []
    await use(async ({ expected, via, ...options } = {}) => {
      const context = await browser.newContext(options)
      if (isFirefox) await context.addInitScript(insertTextAsTyped)
      // A route would turn the cache off and hold up every request. The browser's flags see that none gets out.
      context.on('request', (request) => {
        // An embed is a frame of another site, by the person's own choice.
        if (
          ![baseURL, via].includes(new URL(request.url()).origin) &&
          !request.isNavigationRequest() &&
          !expected?.test(request.url())
        )
          faults.push(`Asked for ${request.url()}`)
      })
      function onLogged(text: string) {
        if (/Content Security Policy|React error/.test(text) && !expected?.test(text) && !HARMLESS.test(text))
          faults.push(text)
      }
      context.on('weberror', (error) => {
        const text = String(error.error().stack)
        // Firefox reports as an error what Chromium logs.
        if (text.startsWith('Content-Security-Policy')) onLogged(text.replace('-Security-', ' Security '))
        else faults.push(text)
      })
      context.on('console', (message) => onLogged(message.text()))
      return context.newPage()
    })
    await Promise.all(browser.contexts().map((context) => context.close()))
    expect(faults).toEqual([])
  },

  tab: async ({ person, board }, use) => use(await open(await person(), board)),
})
