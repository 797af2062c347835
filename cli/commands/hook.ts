import { Argument } from 'commander'
import { inputOf } from '../input.ts'
import { plain, printJson } from '../terminal.ts'
import { type Dialect, type DialectName, DIALECTS, IDLE_SECONDS } from '../wake/dialects.ts'
import { messagesFor } from '../wake/hook.ts'
import type { Definition } from './definition.ts'

/** The exit code by which a hook in the background wakes Claude Code. */
const WAKE = 2

/**
 * Returns whether the hook may wait, and if so makes it exit when Claude Code does. It waits only in an
 * interactive session, because `claude -p` does not exit before its hooks have.
 */
function staysWithClaude(): boolean {
  const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_PID: pid } = process.env
  if (attended !== '1' || !pid) return false
  setInterval(() => {
    try {
      process.kill(Number(pid), 0)
    } catch {
      process.exit()
    }
  }, 1000).unref()
  return true
}

export const hook: Definition<{ host: DialectName }> = {
  name: 'hook',
  description:
    "Give an agent's app the messages that wait for it. `connect` has the app run this when a turn ends.",
  arguments: [new Argument('<host>', 'Whose hook it is').choices(Object.keys(DIALECTS))],
  async run(options) {
    const { agent, isCaller, continueWith }: Dialect = DIALECTS[options.host]
    const event = await inputOf('-')
    if (!isCaller(event)) return
    const text = await messagesFor(options, agent, !continueWith && staysWithClaude() ? IDLE_SECONDS - 60 : 0)
    if (continueWith) return printJson(text ? continueWith(text, event) : {})
    // Exit explicitly, since the polls of the other boards are still open.
    if (text) process.stderr.write(plain(text), () => process.exit(WAKE))
  },
}
