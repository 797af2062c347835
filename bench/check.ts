import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { fromRoot } from '../scripts/paths.ts'
import { compared, timed } from './samples.ts'

const BOARDS = 10
const ROUNDS = 5

/** `drawroom check` against `drawroom export` of one board, each in a clone that has no server or data yet. */
export async function checks(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'drawroom-bench-'))
  const run = (command: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(command, args, { cwd })
  const drawroom = (...args: string[]): Promise<unknown> =>
    run(process.execPath, fromRoot('dist/cli/bin.js'), ...args)
  await run('git', 'init')
  mkdirSync(join(cwd, 'src'))
  const { shapes, ...rest } = JSON.parse(readFileSync(fromRoot('docs/gallery/c4.json'), 'utf8')) as {
    shapes: object[]
  }
  for (let n = 0; n < BOARDS; n++) {
    for (const i of shapes.keys())
      writeFileSync(join(cwd, `src/${n}-${i}.ts`), `export function run() {\n  return ${i}\n}\n`)
    const linked = shapes.map((shape, i) => ({ ...shape, link: `src/${n}-${i}.ts#run` }))
    await drawroom('draw', '-b', `Board ${n}`, '--create', JSON.stringify({ ...rest, shapes: linked }))
    await drawroom('export', `Board ${n}`, '-o', `${n}.png`, '--keep')
  }
  const inFreshClone = async (...args: string[]): Promise<number> => {
    await drawroom('stop')
    rmSync(join(cwd, '.drawroom'), { recursive: true })
    return timed(() => drawroom(...args))
  }
  const [checked, exported]: [number[], number[]] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    checked.push(await inFreshClone('check'))
    exported.push(await inFreshClone('export', 'Board 0', '-o', 'one.png'))
  }
  await drawroom('stop')
  rmSync(cwd, { recursive: true })
  console.log(
    `\ncheck of ${BOARDS} boards, ${BOARDS * shapes.length} links and ${BOARDS} pictures, against export of one. The aim is 2× at most.`,
  )
  console.table([compared(new Map(Object.entries({ check: checked, export: exported })))])
}
