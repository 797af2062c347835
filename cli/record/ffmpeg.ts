import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { Failure } from '../failure.ts'
import type { Settings } from './shots.ts'

const BAR = { height: 6, color: '0x3182ed' }

export function requireFfmpeg(): void {
  if (spawnSync('ffmpeg', ['-version']).error)
    throw new Failure(
      'failed',
      'Recording needs ffmpeg on the PATH. On Debian or Ubuntu: `sudo apt-get install ffmpeg`. Anywhere else: `micromamba install -c conda-forge ffmpeg`.',
    )
}

/** Encodes PNGs as an MP4, with a progress bar along the bottom. The same frames give the same file. */
export async function encode(
  pngs: AsyncIterable<Uint8Array>,
  frames: number,
  { width, height, fps }: Settings,
  file: string,
): Promise<void> {
  const filters = [
    `[0]scale=${width}:${height}[board]`,
    `color=${BAR.color}:s=${width}x${BAR.height}:r=${fps}[bar]`,
    `[board][bar]overlay=x='W*((t*${fps}+1)/${frames}-1)':y=H-h:shortest=1,format=yuv420p`,
  ]
  const ffmpeg = spawn('ffmpeg', [
    ...['-y', '-loglevel', 'error', '-f', 'image2pipe', '-framerate', String(fps), '-c:v', 'png', '-i', '-'],
    // x264's output depends on its number of threads.
    ...['-filter_complex', filters.join(';'), '-c:v', 'libx264', '-crf', '18', '-threads', '2'],
    ...['-fflags', '+bitexact', '-flags:v', '+bitexact', '-movflags', '+faststart', '-f', 'mp4'],
    resolve(file),
  ])
  const ended = Promise.all([once(ffmpeg, 'close'), text(ffmpeg.stderr)])
  const fault = await pipeline(pngs, ffmpeg.stdin).catch((error: unknown) => error as NodeJS.ErrnoException)
  const [[code], said] = await ended
  // If ffmpeg failed, its own message says more than the broken pipe.
  if (fault && !/^(EPIPE|ERR_STREAM)/.test(fault.code ?? '')) throw fault
  if (fault || code !== 0) throw new Failure('failed', `ffmpeg failed: ${said.trim()}`)
}
