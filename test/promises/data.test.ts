import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { startServer } from '../../cli/server/launch.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { contentsAt, ownerAt } from './release.ts'

const RELEASES = fromRoot('test/fixtures/releases')

test.each(readdirSync(RELEASES))('a data folder of %s opens whole, and can be worked on', async (release) => {
  const data = mkdtempSync(`${tmpdir()}/drawroom-`)
  execFileSync('tar', ['--extract', '--file', `${RELEASES}/${release}/data.tar.gz`, '-C', data])
  const { url, stop } = await startServer({ port: 0, data })
  onTestFinished(() => stop().then(() => rmSync(data, { recursive: true })))

  const stored = JSON.parse(String(gunzipSync(readFileSync(`${RELEASES}/${release}/contents.json.gz`))))
  expect(await contentsAt(url)).toMatchObject(stored)

  const call = await ownerAt(url)
  expect((await call('draw', { board: 'Kept', remove: ['cdn'] })).removed).toContain('cdn')
  await call('restoreSnapshot', { board: 'Kept', snapshot: 'First' })
  // A file's document record has since gained the board's metadata.
  const records = stored.records.filter(({ typeName }) => typeName !== 'document')
  expect((await contentsAt(url)).records).toEqual(expect.arrayContaining(records))
})
