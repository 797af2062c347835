import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { clientOf, signIn } from '../../cli/caller.ts'
import { bytesOf, hashOf, pathOf, readFile, readFolder } from '../../cli/mirror/folder.ts'
import { settleSwaps, WATCH_TIME } from '../../cli/mirror/settle-swaps.ts'
import { readState } from '../../cli/mirror/state.ts'
import { swap } from '../../cli/mirror/swap.ts'
import { syncMirror } from '../../cli/mirror/sync.ts'
import { isProblem } from '../../protocol/problem.ts'
import { startHarness } from '../support/server.ts'
import { withIntrusion } from './disk-steps.ts'
import { box } from './support.ts'

const parent = fs.mkdtempSync(join(tmpdir(), 'drawroom-'))
afterAll(() => fs.rmSync(parent, { recursive: true }))

function newProject() {
  const root = fs.mkdtempSync(join(parent, 'project-'))
  for (const folder of ['boards', 'data']) fs.mkdirSync(join(root, folder))
  return { root, data: join(root, 'data') }
}

type Project = ReturnType<typeof newProject>

/** Each readies a write, and gives the function that makes it. */
const WRITERS: Record<string, (path: string, text: string) => () => void> = {
  'in place': (path, text) => () => fs.writeFileSync(path, text),
  'by unlink and create, as git does': (path, text) => () => {
    fs.rmSync(path, { force: true })
    fs.writeFileSync(path, text, { flag: 'wx' })
  },
  'by rename': (path, text) => () => {
    fs.writeFileSync(`${path}~`, text)
    fs.renameSync(`${path}~`, path)
  },
  'through a file that it opened before': (path, text) => {
    const descriptor = fs.openSync(path, 'r+')
    return () => {
      fs.ftruncateSync(descriptor)
      fs.writeSync(descriptor, text)
      fs.closeSync(descriptor)
    }
  },
}

const settle = (project: Project) => settleSwaps({ project, state: readState(project), news: [] })
const contents = (project: Project) =>
  Object.fromEntries(readFolder(project, []).map((file) => [file.name, String(bytesOf(project, file))]))

function withOldFile() {
  const project = newProject()
  fs.writeFileSync(pathOf(project, 'a.tldr'), 'old')
  return { project, file: readFile(project, 'a.tldr') }
}

const ours = (name?: string) => (name ? { name, text: 'ours', hash: hashOf('ours') } : undefined)

function unlessStale(work: () => void) {
  try {
    work()
  } catch (error) {
    if (!isProblem(error, 'stale')) throw error
  }
}

describe.each([
  ['saves', 'a.tldr'],
  ['renames', 'b.tldr'],
  ['removes', undefined],
])('when the mirror %s a file', (_verb, name) => {
  test.each(Object.keys(WRITERS))('a version written %s at any step keeps its place', async (writer) => {
    for (let step = 0, isLanded = true; isLanded; step++) {
      const { project, file } = withOldFile()
      const write = WRITERS[writer](pathOf(project, 'a.tldr'), 'theirs')
      isLanded = await withIntrusion(project.root, step, write, () =>
        unlessStale(() => swap(project, file, ours(name))),
      )
      expect(isLanded || step > 8).toBe(true)
      if (!isLanded) write()
      settle(project)
      expect(contents(project)['a.tldr'], `step ${step}`).toBe('theirs')
    }
  })

  test('a kill at any step leaves the old file or the new one, and any version written just before', async () => {
    const kill = () => {
      throw new Error('Killed')
    }
    for (const isWritten of [false, true]) {
      for (let step = 0, isKilled = true; isKilled; step++) {
        const { project, file } = withOldFile()
        const write = WRITERS['through a file that it opened before'](pathOf(project, 'a.tldr'), 'theirs')
        // A swap has no `finally`, so an error leaves the disk as a kill does.
        isKilled = await withIntrusion(project.root, step, kill, () =>
          Promise.try(() => swap(project, file, ours(name))).catch(() => {}),
        )
        if (isWritten) write()
        settle(project)
        const allowed = isWritten
          ? [{ 'a.tldr': 'theirs' }, { 'a.tldr': 'theirs', 'b.tldr': 'ours' }]
          : [{ 'a.tldr': 'old' }, name ? { [name]: 'ours' } : {}]
        expect(contents(project), `step ${step}`).toBeOneOf(allowed)
      }
    }
  })
})

test('a file that appears under a new name at any step is not overwritten', async () => {
  for (const isRenamed of [false, true]) {
    for (let step = 0, isLanded = true; isLanded; step++) {
      const { project, file } = withOldFile()
      const write = WRITERS['by rename'](pathOf(project, 'b.tldr'), 'theirs')
      isLanded = await withIntrusion(project.root, step, write, () =>
        unlessStale(() => swap(project, isRenamed ? file : undefined, ours('b.tldr'))),
      )
      expect(contents(project)['b.tldr']).toBe(isLanded ? 'theirs' : 'ours')
    }
  }
})

test('of two versions written around one save, both stay', () => {
  const { project, file } = withOldFile()
  const late = WRITERS['through a file that it opened before'](pathOf(project, 'a.tldr'), 'editor')
  swap(project, file, ours('a.tldr'))
  WRITERS['by rename'](pathOf(project, 'a.tldr'), 'git')()
  late()
  settle(project)
  expect(contents(project)).toEqual({ 'a.tldr': 'git', 'a-recovered.tldr': 'editor' })
})

test('a replaced file is let go after a while', () => {
  const { project, file } = withOldFile()
  swap(project, file, ours('a.tldr'))
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + WATCH_TIME + 1)
  onTestFinished(() => later.mockRestore())
  settle(project)
  expect(fs.readdirSync(pathOf(project, ''))).toEqual(['a.tldr'])
})

test('a write in a save is a conflict that keeps both, and one in a load is loaded whole', async () => {
  const { origin: url, harness } = await startHarness({ LOCAL_MODE: 'true' })
  onTestFinished(harness.close)
  const server = { url, instance: 'one', mirror: await signIn(url, 'Project files') }
  const call = clientOf(url, server.mirror)
  const project = newProject()
  const sync = () => syncMirror(project, server, { isThorough: true })
  const path = pathOf(project, 'race.tldr')
  const textOn = async (board: string) => (await call('shapes', { board })).shapes[0].text
  const { board } = await call('draw', { board: 'Race', create: true, ...box('a', 'One') })
  await sync()
  const first = fs.readFileSync(path, 'utf8')
  const version = (text: string, title = 'Race') =>
    first.replace('"One"', `"${text}"`).replace('"Race"', `"${title}"`)

  for (let step = 0, isLanded = true; isLanded; step++) {
    const [earlier, later] = [version(`Earlier ${step}`), version(`Later ${step}`, `Title ${step}`)]
    fs.writeFileSync(path, earlier)
    const write = WRITERS['by unlink and create, as git does'](path, later)
    isLanded = await withIntrusion(path, step, write, sync)
    if (!isLanded) write()
    expect((await sync()).warnings).toEqual([])
    expect([await textOn(`Title ${step}`), fs.readFileSync(path, 'utf8')]).toEqual([`Later ${step}`, later])
  }

  fs.writeFileSync(path, first)
  await sync()
  // A new version at the last check before the swap, and one through a file that was open all along.
  for (const [writer, step] of [
    ['by unlink and create, as git does', 4],
    ['through a file that it opened before', Infinity],
  ] as const) {
    await call('draw', { board, ...box('a', `Mine ${step}`) })
    const write = WRITERS[writer](path, version(`Theirs ${step}`))
    if (!(await withIntrusion(path, step, write, sync))) write()
    await sync()
    const texts = (await call('shapes', { board })).shapes.map(({ text }) => text)
    expect(texts).toEqual(expect.arrayContaining([`Theirs ${step}`, `Mine ${step}`]))
    expect(fs.readFileSync(path, 'utf8')).toContain(`"Theirs ${step}"`)
  }
})
