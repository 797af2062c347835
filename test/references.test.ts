import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { format, resolveConfig } from 'prettier'
import { expect, onTestFinished, test } from 'vitest'
import { OPERATION_NAMES } from '../protocol/operations.ts'
import { hashOf } from '../protocol/uploads.ts'
import { fromRoot } from '../scripts/paths.ts'
import { mcpReference } from '../scripts/references/mcp.ts'
import { restReference } from '../scripts/references/rest.ts'
import {
  guestOn,
  memberAs,
  owner,
  ownersBoard,
  SECRET,
  server,
  signIn,
  tokenFor,
  workspaceSql,
} from './access/support.ts'
import { connect } from './support/mcp.ts'
import { sample, samples } from './support/cards.ts'
import { json } from './support/http.ts'
import { pngOf } from './support/images.ts'
import { pages, site } from './support/site.ts'
import { serveTools } from './support/tool-server.ts'

const read = (page: string) => readFileSync(fromRoot(page), 'utf8')

test.each([
  ['docs/rest.md', async () => restReference()],
  ['docs/mcp.md', async () => mcpReference((await (await connect()).client.listTools()).tools)],
])('%s is what the contracts give', async (page, generate) => {
  const [written] = /^.*generated from the contracts.*?-->/s.exec(read(page))!
  const options = { ...(await resolveConfig(fromRoot(page))), parser: 'markdown' }
  await expect(await format(`${written}\n\n${await generate()}`, options)).toMatchFileSnapshot(fromRoot(page))
})

test('every curl example in the REST reference succeeds', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'drawroom-curl-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  // An example signs in under another name, and other files share this server and its owner.
  onTestFinished(async () => void (await workspaceSql("UPDATE grants SET name = 'Owner' WHERE id = 'owner'")))
  const board = await ownersBoard()
  const { token, headers } = await tokenFor({ name: 'Claude', role: 'editor' })
  const backup = await board.call('createBackup')
  const env = {
    PATH: process.env.PATH,
    URL: server.origin,
    OWNER_SECRET: SECRET,
    BOARD: board.id,
    TOKEN: token,
    ASK_ID: 'a2',
    FRAME_ID: 'zone',
    FOLDER_ID: (
      await board.call(
        'deleteFolder',
        await board.call('createFolder', { name: board.title }).then(({ id }) => ({ id })),
      )
    ).deleted,
    BACKUP_ID: backup.id,
    BLOCK_ID: 'step',
    MCP_URL: serveTools({ search: () => '' }).url,
    ...{
      APP_ID: 'app',
      DIFF_ID: 'diff',
      PANEL_ID: 'panel',
      FILE_ID: 'file',
      PAGE_ID: 'html',
      LINK: site.origin,
    },
    VERSION: await hashOf(sample('html').text),
    UPLOAD_ID: (await json(board.request('POST', '/uploads/files', pngOf(2, 2)))).id,
    LINK_ID: (await guestOn(board, { role: 'viewer' })).id,
    TOKEN_ID: (await tokenFor({ role: 'viewer' })).id,
    INVITE_ID: (await board.call('createInvite', { role: 'viewer' })).id,
    MEMBER_ID: (await memberAs('editor')).id,
    SIGN_IN_ID: await signIn()
      .then((other) => board.as(other).call('listSignIns'))
      .then(({ signIns }) => signIns.find(({ isCurrent }) => isCurrent).id),
  }
  await board.draw({
    shapes: samples(['diff', 'panel', 'file', 'html', 'app']).map((card) => ({ ...card, y: 900 })),
  })
  await board.draw({
    shapes: [
      { id: 'zone', type: 'frame', x: 0, y: 2000 },
      { id: 'step', text: 'Do: Count', x: 0, y: 3000 },
    ],
  })
  pages.set('/images/generations', (_call, response) =>
    response.end(JSON.stringify({ data: [{ b64_json: Buffer.from(pngOf(2, 2)).toString('base64') }] })),
  )
  for (const question of ['Which cache?', 'Which queue?'])
    await board.as(headers).call('createAsk', { question })
  // The examples copy a backup's first part, and this server may have other tests' boards enough for several.
  for (let part = 1; part < backup.parts; part++) {
    const bytes = await (
      await fetch(`${server.origin}/api/backups/${backup.id}?part=${part}`, { headers: owner })
    ).bytes()
    const put = await fetch(`${server.origin}/api/backups/mine?part=${part}`, {
      method: 'PUT',
      headers: owner,
      body: bytes,
    })
    expect(put.status).toBe(200)
  }
  const examples = read('docs/rest.md').match(/^curl .*/gm)!
  expect(examples).toHaveLength(OPERATION_NAMES.length + 1)
  const deletesBoard = (example: string) => Number(example.endsWith('DELETE "$URL/api/boards/$BOARD"'))
  for (const example of examples.toSorted((a, b) => deletesBoard(a) - deletesBoard(b))) {
    const { stdout } = await promisify(execFile)('sh', ['-c', `${example} -s -w '\\n%{http_code}'`], {
      cwd,
      env,
    })
    expect(stdout, example).toMatch(/\n200$/)
  }
}, 300_000)
