import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import { isLoopback, refuseCleartext } from '../cleartext.ts'
import { Failure } from '../failure.ts'
import type { Options } from '../options.ts'
import { findProject, isShared } from '../project.ts'
import { report } from '../terminal.ts'
import { type Host, type HostName, HOSTS, type Route } from './hosts.ts'
import { type Change, planFor } from './plan.ts'

export interface ConnectOptions {
  host: HostName
  dryRun?: boolean
  force?: boolean
  useToken?: boolean
}

const PACKAGE = 'node_modules/drawroom'

function routeOf(root: string, { url, token, useToken }: Options & ConnectOptions): Route {
  const hasToken = Boolean(useToken || token)
  // Off loopback the app sends credentials, so plain HTTP is refused.
  if (url) refuseCleartext(url)
  // Restrict the URL's characters, since it goes into a hook's command line.
  if (url && !/^https?:\/\/[\w.:-]+$/.test(url))
    throw new Failure('usage', "--url must have a server's name or its IPv4 address.")
  return {
    url: url || undefined,
    hasToken,
    isDirect: !!url && !hasToken && !isLoopback(url),
    packagePath: existsSync(join(root, PACKAGE)) ? PACKAGE : undefined,
  }
}

/** A change as a diff. A new skill gets none, since it is long and is just the package's file. */
function diffOf({ file, before, after }: Change): string {
  if (before === undefined && file.endsWith('SKILL.md')) return ''
  const [from, to] = [before, after].map((text = '') => text.replaceAll('\r\n', '\n'))
  return createTwoFilesPatch(file, file, from!, to!, undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  })
}

function stepsFor({ title, next, agent, resume, wakes }: Host, route: Route): string[] {
  const { url, isDirect, hasToken, packagePath } = route
  const pump = resume && `npx drawroom pump${url ? ` --url ${url}` : ''} --agent ${agent} --exec '${resume}'`
  const when = wakes(route)
  return [
    !packagePath &&
      !isDirect &&
      `${title} runs \`npx --no drawroom\`, so install Drawroom in this project, or globally.`,
    hasToken && `Set DRAWROOM_TOKEN where ${title} runs. No file has the token.`,
    next,
    isDirect && 'Let it sign in, and allow it on the page that opens.',
    'Then ask it to "draw this project\'s architecture on a Drawroom board".',
    when && `A message from the board reaches it ${when}.`,
    isDirect
      ? 'For a message from the board to wake it, connect with --use-token.'
      : when !== 'even when it is idle' && pump && `To wake it when it is idle, run: ${pump}`,
  ].filter((step) => typeof step === 'string')
}

export function connectHost(options: Options & ConnectOptions): void {
  const { root } = findProject(options)
  if (isShared(root)) throw new Failure('usage', `${root} is not a project's folder. Run this in one.`)
  const host: Host = HOSTS[options.host]
  const route = routeOf(root, options)
  const { changes, kept } = planFor(root, host, route, options.force === true)
  for (const { file, after } of options.dryRun ? [] : changes) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    // In place, so that a link stays a link and the file keeps its mode.
    if (after) writeFileSync(join(root, file), after)
    else rmSync(join(root, file))
  }

  const verbs = options.dryRun
    ? ['Would make', 'Would change', 'Would remove']
    : ['Made', 'Changed', 'Removed']
  const steps = options.dryRun ? [] : stepsFor(host, route)
  const lines = [
    ...changes.map((change) =>
      `${verbs[change.before === undefined ? 0 : change.after ? 1 : 2]} ${change.file}\n${options.dryRun ? diffOf(change) : ''}`.trim(),
    ),
    ...kept.map((file) => `Kept ${file}, which differs from this version's. --force replaces it.`),
    ...(changes.length === 0 ? [`${host.title} is connected already.`] : []),
    ...(steps.length > 0 ? ['', ...steps] : []),
  ]
  const files = changes.map((change) => ({ file: change.file, diff: diffOf(change) }))
  report(options, { host: options.host, changes: files, kept, steps }, lines.join('\n'))
}
