// Shows this project's Drawroom board in a canvas of the GitHub Copilot app. `drawroom connect copilot` writes this file.
// The work is done by `drawroom copilot-panel`, with which it exchanges lines of JSON.
import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { CanvasError, createCanvas, joinSession } from '@github/copilot-sdk/extension'

const { url = '', hasToken } = JSON.parse(readFileSync(new URL('settings.json', import.meta.url), 'utf8'))
const root = fileURLToPath(new URL('../../..', import.meta.url))

const waiting = new Map()
let requests = 0
let panel

function startPanel() {
  // The server is this project's, whatever the session's folder or environment says.
  const env = { ...process.env, DRAWROOM_PROJECT: root, DRAWROOM_URL: url, DRAWROOM_AGENT: 'Copilot' }
  const child = spawn('npx --no drawroom copilot-panel', {
    cwd: root,
    env,
    shell: true,
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  createInterface(child.stdout).on('line', async (line) => {
    const { id, prompt, ...reply } = JSON.parse(line)
    if (prompt) await (await joining).send({ prompt, mode: 'immediate' })
    else waiting.get(id)?.(reply)
  })
  child.stdin.on('error', () => {})
  child.on('close', () => {
    panel = undefined
    for (const settle of waiting.values())
      settle({ error: 'Drawroom did not run. Install it in this project, or globally.' })
  })
  return child
}

async function ask(request) {
  const id = ++requests
  panel ??= startPanel()
  panel.stdin.write(`${JSON.stringify({ id, ...request })}\n`)
  return new Promise((resolve) => waiting.set(id, resolve)).finally(() => waiting.delete(id))
}

const joining = joinSession({
  requestedEnvironmentVariables: hasToken ? ['DRAWROOM_TOKEN'] : [],
  canvases: [
    createCanvas({
      id: 'drawroom',
      displayName: 'Drawroom',
      description:
        "This project's live whiteboard. Open it to show the user a board, and draw on it with the drawroom tools.",
      inputSchema: {
        type: ['object', 'null'],
        properties: {
          board: { type: 'string', description: "A board's id or exact title. By default, the current one" },
        },
      },
      async open({ input }) {
        const { error, result } = await ask({ open: String(input?.board ?? '') })
        if (error) throw new CanvasError('drawroom', error)
        return result
      },
    }),
  ],
  hooks: {
    onUserPromptSubmitted: async () => ({ additionalContext: (await ask({})).result }),
  },
})
await joining
