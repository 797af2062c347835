import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'
import { fromRoot } from '../../../scripts/paths.ts'

/** It opens a page in half the time, as a full browser also builds a window and its address bar for each person. */
const SHELL = 'chromium-headless-shell'
const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const INSTALLS = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]

function find() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = [SHELL, ...COMMANDS].flatMap((name) => folders.map((folder) => join(folder, name)))
  return [...onPath, ...INSTALLS, chromium.executablePath()].find((path) => existsSync(path))
}

const run = (command: string, ...args: string[]) =>
  spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  }).status === 0

/** The path of a Chromium to test in. If the machine has none, one is installed. */
export function ensureChromium(): string {
  const chosen = process.env.CHROMIUM_PATH
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, but no file is there.`)
  if (chosen) return chosen

  if (!find() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    console.error('Installing Chromium with apt-get …')
    run('apt-get', 'update', '-qq')
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', SHELL)
  }
  if (!find())
    run(
      process.execPath,
      fromRoot('node_modules/@playwright/test/cli.js'),
      'install',
      '--no-shell',
      'chromium',
    )
  const found = find()
  if (found) return found
  throw new Error(
    `The browser tests need Chromium. Install it (on Debian: sudo apt-get install ${SHELL}), or set CHROMIUM_PATH to a Chrome or Chromium.`,
  )
}
