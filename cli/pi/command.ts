import type { ExtensionAPI } from '@earendil-works/pi-coding-agent'
import { quote } from '../../protocol/wording.ts'
import { openInBrowser } from '../browser.ts'
import { connect } from '../connection.ts'
import { currentOrFirstBoard } from '../current-board.ts'
import { fromPackage } from '../package-files.ts'
import type { Session } from './session.ts'

type Action = (session: Session, rest: string, pi: ExtensionAPI) => Promise<string>

async function show(session: Session, reference: string): Promise<string> {
  const { title, url } = await session.open(reference)
  await openInBrowser(url)
  return `${quote(title)} ${url}`
}

/** An action that runs `drawroom NAME` and returns its output, whatever its exit code. */
const printed =
  (name: string): Action =>
  async ({ options, board }, _rest, pi) => {
    const args = [fromPackage('dist/cli/bin.js'), name, '--agent', options.agent!]
    const { stdout, stderr } = await pi.exec(process.execPath, args, { cwd: options.cwd })
    const own = name === 'status' && board ? `Session  ${quote(board.title)} ${board.url}` : ''
    return `${stderr}${stdout}${own}`.trimEnd()
  }

/** `/drawroom ACTION`. Each gives what to tell the user. */
export const ACTIONS = new Map<string, Action>([
  [
    'open',
    async (session, reference) =>
      show(
        session,
        reference || session.board?.id || (await currentOrFirstBoard(await connect(session.options))),
      ),
  ],
  [
    'new',
    async (session, title) =>
      show(session, (await session.call('createBoard', { title: title || undefined })).id),
  ],
  ...['ls', 'save', 'status'].map((name) => [name, printed(name)] as const),
])
