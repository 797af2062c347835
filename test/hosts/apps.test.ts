import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HOSTS } from '../../cli/hosts/hosts.ts'
import { lastOf, pumpCommandOf, SHOP, workplace } from './support.ts'

/** The real apps come to a gigabyte, so these run only if HOSTS_BIN names a folder that has them. docs/hosts.md has the command. */
const folder = process.env.HOSTS_BIN

/** Codex has a server's tools in a namespace, which the mock cannot say. */
async function withNamespaces(model: string) {
  const server = createServer(async (request, response) => {
    const answer = await fetch(model + request.url, { method: 'POST', body: await text(request) })
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
    response.end(
      (await answer.text()).replaceAll('"name":"mcp__drawroom__', '"namespace":"mcp__drawroom","name":"'),
    )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

/** How each runs on a mock model in a folder that it trusts. `ask` gives one prompt. Only `connect` allows the tools. */
const APPS = {
  'claude-code'({ model, root, write }) {
    const settled = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ['none'] } }
    write(
      '../home/.claude.json',
      JSON.stringify({ ...settled, projects: { [root]: { hasTrustDialogAccepted: true } } }),
    )
    return {
      program: 'claude',
      env: {
        ANTHROPIC_BASE_URL: model,
        ANTHROPIC_API_KEY: 'none',
        // The newest models are told of skills in a kind of message that the mock drops.
        ANTHROPIC_MODEL: 'claude-sonnet-4-5',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
      ask: ['-p'],
    }
  },
  async codex({ model: mock, root, write }) {
    const model = await withNamespaces(mock)
    const provider = `[model_providers.mock]\nname = "mock"\nbase_url = "${model}/v1"\nwire_api = "responses"`
    const trust = `[projects."${root}"]\ntrust_level = "trusted"`
    write(
      '../home/.codex/config.toml',
      `model = "mock"\nmodel_provider = "mock"\n${provider}\n${trust}\n[analytics]\nenabled = false\n`,
    )
    return {
      program: 'codex',
      ask: ['exec', '--dangerously-bypass-hook-trust'],
    }
  },
  gemini({ model, root, write }) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      model: { name: 'gemini-2.5-pro' },
    }
    write('../home/.gemini/settings.json', JSON.stringify(settings))
    write('../home/.gemini/trustedFolders.json', JSON.stringify({ [root]: 'TRUST_FOLDER' }))
    return {
      program: 'gemini',
      env: { GOOGLE_GEMINI_BASE_URL: model, GEMINI_API_KEY: 'none' },
      ask: ['-p'],
    }
  },
  copilot({ model, root, write }) {
    write('../home/.copilot/config.json', JSON.stringify({ trustedFolders: [root] }))
    return {
      program: 'copilot',
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
        COPILOT_MODEL: 'mock',
      },
      ask: ['--allow-tool=drawroom', '-p'],
    }
  },
}

describe.runIf(folder).for(Object.keys(APPS))('the real %s', async (host) => {
  const place = folder && (await workplace(host))
  const { root, json, write, script, launch, person } = place ?? {}
  const { agent } = HOSTS[host]
  const steer = async (words) => (await person())('sendMessage', { board: 'Shop', to: agent, text: words })
  let app

  test('draws after one connect and one prompt, has the skills, and hears a steer when its turn ends', async () => {
    execFileSync('git', ['init', '--quiet'], { cwd: root })
    await json(['connect', host])
    app = await APPS[host](place)
    const sent = script(['draw', SHOP], () => steer('Make it red').then(() => 'Drawn.'), [
      'inbox',
      { board: 'Shop', ack: ['m1'] },
    ])
    expect(
      await launch(join(folder, app.program), [...app.ask, 'Draw the shop'], app.env).finish(),
    ).toMatchObject({ code: 0 })
    expect(JSON.stringify(sent[0])).toContain('drawroom-team')
    expect(lastOf(sent[2])).toContain('Make it red')
    expect((await json(['call', 'shapes', '-b', 'Shop'])).shapes).toMatchObject([
      { by: agent },
      { by: agent },
    ])
  })

  test('is resumed by the pump command of the docs, and draws and answers', async () => {
    const sent = script(
      ['draw', { board: 'Shop', shapes: [{ id: 'db', color: 'blue' }], remove: ['web'] }],
      ['say', { board: 'Shop', to: 'people', text: 'It is blue' }],
    )
    await steer('- and blue')
    const PATH = [folder, dirname(process.execPath), process.env.PATH].join(':')
    const pump = launch('sh', ['-c', `exec ${pumpCommandOf(host)}`], { ...app.env, PATH })
    const pat = await person()
    const messages = async () => (await pat('listMessages', { board: 'Shop' })).messages
    await expect
      .poll(async () => (await messages()).find(({ text }) => text === '- and blue').status, {
        timeout: 60_000,
      })
      .toBe('done')
    process.kill(-pump.child.pid, 'SIGINT')
    await pump.finish()
    expect(JSON.stringify(sent[0].messages)).toMatch(/Draw the shop.*- and blue/)
    expect((await json(['call', 'shapes', '-b', 'Shop'])).shapes).toMatchObject([{ id: 'db', color: 'blue' }])
    expect((await messages()).map(({ text }) => text)).toContain('It is blue')
  })

  test.runIf(host === 'claude-code')('is woken in its terminal when it is idle', async () => {
    write('.claude/settings.local.json', '{"enableAllProjectMcpServers": true}')
    const sent = script('Hello.')
    launch('script', ['-qc', `${join(folder, 'claude')} Hello`, '/dev/null'], {
      ...app.env,
      CI: '',
      TERM: 'xterm',
    })
    const pat = await person()
    await expect
      .poll(async () => (await pat('listAgents', { board: 'Shop' })).agents[0].listening && sent.length)
      .toBe(1)
    await steer('Wake up')
    await expect.poll(() => sent[1] && lastOf(sent[1])).toContain('Wake up')
  })
})
