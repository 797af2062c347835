import { quote } from '../../protocol/wording.ts'
import { allBoards } from '../../protocol/client.ts'
import { enter } from '../connection.ts'
import { currentAmong } from '../current-board.ts'
import { EXIT } from '../failure.ts'
import { driverWarning } from '../git/drivers.ts'
import { folderOf } from '../mirror/folder.ts'
import { syncMirror } from '../mirror/sync.ts'
import { findProject } from '../project.ts'
import { findServer } from '../server/background.ts'
import { healthOf } from '../server/health.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const status: Definition = {
  name: 'status',
  description:
    'Say whether the server is running, and what needs attention in the mirror. It starts nothing.',
  async run(options) {
    const project = findProject(options)
    const own = options.url ? undefined : await findServer(project.data)
    const origin = options.url || own?.url
    const git = options.url ? undefined : driverWarning(project)
    if (!origin) {
      process.exitCode = EXIT.unreachable.code
      const text = `No server is running for ${project.root}. \`drawroom open\` starts one.`
      return report(options, { running: false, project: project.root, git }, git ? `${text}\n\n${git}` : text)
    }

    const health = await healthOf(origin)
    const connection = await enter({ project, origin, own, health }, options)
    const synced = own?.mirror && (await syncMirror(project, own, { isThorough: true }))
    const mirror = synced && { folder: folderOf(project), warnings: synced.warnings }
    const boards = await allBoards(connection.call)
    const current = await currentAmong(connection, boards)
    const { version, mode } = health
    const local = own && { pid: own.pid, project: project.root, data: project.data }
    const lines = [
      `Drawroom ${version} is running at ${origin}, in ${mode} mode.`,
      local &&
        `Project  ${local.project}\nData     ${local.data}\nProcess  ${local.pid}\nMirror   ${mirror?.folder ?? 'off'}`,
      `Boards   ${boards.length}`,
      current && `Current  ${quote(current.title)} ${current.url}`,
      ...[...(mirror?.warnings ?? []), ...(git ? [git] : [])].map((warning) => `\n${warning}`),
    ]
    report(
      options,
      { running: true, url: origin, version, mode, ...local, boards: boards.length, current, mirror, git },
      lines.filter(Boolean).join('\n'),
    )
  },
}
