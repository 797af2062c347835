import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { ENV } from '../cli/support.ts'
import { SHOP, workplace } from './support.ts'

/** The SDK and its runtime are too large to install for `npm test`. docs/hosts.md has the command. */
const folder = process.env.HOSTS_BIN

const place = folder && (await workplace('copilot-panel'))

test.skipIf(!folder)(
  "Copilot's own runtime opens the board as a canvas, gets its pins with a prompt, and is woken by it",
  async () => {
    const sdk = join(folder, '../@github/copilot-sdk')
    const { CopilotClient, approveAll } = await import(pathToFileURL(`${sdk}/dist/index.js`).href)
    const runtime = `${sdk}-${process.platform}-${process.arch}`
    const { root, home, model, script, json, write, person } = place
    await json(['connect', 'copilot'])
    write('shop.json', JSON.stringify(SHOP))
    await json(['draw', 'shop.json'])
    const pat = await person()
    await pat('pin', { board: 'Shop', shapes: ['db'] })

    const env = { ...ENV, HOME: home, COPILOT_OFFLINE: 'true', DRAWROOM_URL: 'http://elsewhere.invalid' }
    const client = new CopilotClient({
      env,
      workingDirectory: root,
      useLoggedInUser: false,
      // As an app does that has the SDK's runtime within it.
      extensionLaunchProvider: {
        resolve: async ({ modulePath }) => ({
          launch: {
            executable: process.execPath,
            args: [`${runtime}/preloads/extension_bootstrap.mjs`],
            env: { EXTENSION_PATH: modulePath },
          },
        }),
      },
    })
    onTestFinished(() => client.stop())
    const session = await client.createSession({
      ...{
        workingDirectory: root,
        model: 'mock',
        provider: { type: 'openai', baseUrl: `${model}/v1`, apiKey: 'none' },
      },
      ...{
        requestExtensions: true,
        requestCanvasRenderer: true,
        extensionSdkPath: `${runtime}/copilot-sdk`,
        onPermissionRequest: approveAll,
      },
    })
    await expect
      .poll(async () => (await session.rpc.canvas.list()).canvases)
      .toMatchObject([{ canvasId: 'drawroom' }])
    const open = (input) =>
      session.rpc.canvas.open({ canvasId: 'drawroom', instanceId: crypto.randomUUID(), input })
    await expect(open({ board: 'Shap' })).rejects.toThrow('no board')
    expect(await open(undefined)).toMatchObject({
      title: 'Shop',
      url: `${(await pat('getBoard', { board: 'Shop' })).url}?embed`,
    })

    const sent = script('Hello', 'On it')
    await session.sendAndWait({ prompt: 'What is this?' })
    expect(JSON.stringify(sent[0].messages)).toMatch(/Pinned by.*Orders DB/)
    await pat('sendMessage', { board: 'Shop', to: 'Copilot', text: 'Add a cache' })
    await expect.poll(() => JSON.stringify(sent[1]?.messages)).toContain('Add a cache')
  },
)
