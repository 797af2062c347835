// Readies a clone: its packages, and a Node that wrangler runs on. It does nothing when both are there.
// This file alone has to run on Node 20, so it is not TypeScript.
import { spawnSync } from 'node:child_process'
import { existsSync, statSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const toolchain = join(root, '.toolchain')
const fetchedNode = join(toolchain, 'bin', 'node')

/** @param {string} path */
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

/**
 * @param {string} command
 * @param {string[]} args
 * @param {string} failure
 */
function run(command, args, failure) {
  // What these print is progress, and must not mix with a command's own output.
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  })
  if (status === 0) return
  console.error(failure)
  process.exit(1)
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
// wrangler needs 22.19. The scripts need `import.meta.main`, which 23 and the first two of 24 lack.
const isTooOld = major === 22 ? minor < 19 : major < 24 || (major === 24 && minor < 2)

if (isTooOld && !existsSync(fetchedNode)) {
  console.error(`Node ${process.versions.node} is too old. Fetching Node 24 into .toolchain/ …`)
  run(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', toolchain, '--channel', 'conda-forge', 'nodejs=24'],
    'Could not fetch it with micromamba. Install the latest Node 24 or 22 from https://nodejs.org and run this again.',
  )
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error('Installing packages …')
  run(
    'npm',
    // Without scripts, for `prepare` would come back here.
    ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
    'npm ci failed; its output above says why.',
  )
}

// npm puts node_modules/.bin first on a script's PATH, so every script then runs on this Node.
// It may be the one running now, and `npm ci` has then just removed its link.
const link = join(root, 'node_modules', '.bin', 'node')
if (existsSync(fetchedNode) && !existsSync(link)) {
  symlinkSync(relative(dirname(link), fetchedNode), link)
}
