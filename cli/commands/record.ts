import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { InvalidArgumentError, Option } from 'commander'
import { namesOf } from '../../protocol/lists.ts'
import { isProblem } from '../../protocol/problem.ts'
import { type Theme, THEME_NAMES } from '../../protocol/themes.ts'
import { count, quote, someQuoted } from '../../protocol/wording.ts'
import { namedBoard } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { showProgress } from '../progress.ts'
import { encode, requireFfmpeg } from '../record/ffmpeg.ts'
import { type Settings, type Shot, shotsOf } from '../record/shots.ts'
import { report } from '../terminal.ts'
import { writeViaDraft } from '../write-via-draft.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

/** A hosted server takes only so many pictures a minute. */
const RATE_WAIT = 10_000

const number = (flags: string, meaning: string, usual: number, least: number, most: number): Option =>
  new Option(flags, meaning).default(usual).argParser((given) => {
    if (Number(given) >= least && Number(given) <= most) return Number(given)
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`)
  })

/** H.264 takes only even sizes. */
const even = (size: number): number => 2 * Math.round(size / 2)

export const record: Definition<Settings & { output: string; tour?: string; theme: Theme }> = {
  name: 'record',
  description: 'Make an MP4 of a tour, with no browser. It needs ffmpeg.',
  arguments: [boardArgument()],
  options: [
    new Option('-o, --output <file>', 'The file to write').default('tour.mp4'),
    new Option('--tour <name>', 'Default the first saved tour, or else the frames in reading order'),
    number('--width <pixels>', 'Of the video', 1280, 160, 3840),
    number('--height <pixels>', 'Of the video', 720, 90, 2000),
    number('--fps <n>', 'Frames a second', 30, 1, 60),
    number('--hold <seconds>', 'At each stop', 3, 0, 600),
    number('--move <seconds>', 'Between two stops', 1, 0, 60),
    new Option('--theme <name>', 'Of the video').choices(THEME_NAMES).default('light'),
    new Option('--dark', 'Short for --theme dark').implies({ theme: 'dark' }),
  ],
  async run(options) {
    requireFfmpeg()
    const connection = await connectAndSync(options)
    const { call } = connection
    const { id: board } = await namedBoard(connection, options)
    const { tours } = await call('listTours', { board })
    const tour = tours.find(({ name }) => !options.tour || name.toLowerCase() === options.tour.toLowerCase())
    if (!tour)
      throw new Failure(
        'failed',
        `The board has no tour ${quote(options.tour!)}. It has ${someQuoted(namesOf(tours), 20)}.`,
      )
    if (tour.stops.length === 0)
      throw new Failure('failed', `The tour ${quote(tour.name)} has nothing to show.`)

    const settings = { ...options, width: even(options.width), height: even(options.height) }
    const shots = shotsOf(tour, settings)
    const picture = ({ page, view, scale }: Shot): Promise<Blob> =>
      call('export', {
        board,
        format: 'png',
        page,
        view,
        scale,
        theme: options.theme,
      }).catch((error: unknown) =>
        isProblem(error, 'rate_limited')
          ? sleep(RATE_WAIT).then(() => picture({ page, view, scale, frames: 1 }))
          : Promise.reject(error),
      )
    async function* pngs(): AsyncGenerator<Uint8Array> {
      for (const [i, shot] of shots.entries()) {
        yield* Array<Uint8Array>(shot.frames).fill(await (await picture(shot)).bytes())
        showProgress('Recording', i + 1, shots.length)
      }
    }
    const frames = shots.reduce((sum, shot) => sum + shot.frames, 0)
    await writeViaDraft(options.output, (draft) => encode(pngs(), frames, settings, draft))
    const seconds = Number((frames / settings.fps).toFixed(1))
    report(
      options,
      { file: resolve(options.output), frames, seconds },
      `Wrote ${options.output}: ${count(tour.stops.length, 'stop')}, ${seconds} s`,
    )
  },
}
