/** For each app, how to recognise its end-of-turn hook and how to make the agent continue. */

type Event = Record<string, unknown>

export interface Dialect {
  /** The names that its agent may have on a board. */
  agent: RegExp
  /** Whether this app sent the event. Some apps also run hooks that were written for others. */
  isCaller(event: Event): boolean
  /**
   * The output that makes the agent continue. Without it, the hook runs in the background and wakes the app
   * by its exit code.
   */
  continueWith?(text: string, event: Event): object
}

const blocking = (reason: string): object => ({ decision: 'block', reason })

export const DIALECTS = {
  'claude-code': {
    agent: /^claude/i,
    isCaller: (event) => !['cursor_version', 'turn_id', 'timestamp'].some((field) => field in event),
  },
  codex: { agent: /^codex/i, isCaller: () => true, continueWith: blocking },
  cursor: {
    agent: /^cursor/i,
    isCaller: ({ status = 'completed' }) => status === 'completed',
    continueWith: (text) => ({ followup_message: text }),
  },
  // Copilot's command and VS Code read the same file.
  copilot: {
    agent: /copilot|^visual studio code/i,
    isCaller: () => true,
    continueWith: (text, event) =>
      'stop_reason' in event || 'stopReason' in event
        ? blocking(text)
        : { hookSpecificOutput: { hookEventName: 'Stop', ...blocking(text) } },
  },
  gemini: {
    agent: /^gemini/i,
    isCaller: () => true,
    continueWith: (reason) => ({ decision: 'deny', reason }),
  },
} satisfies Record<string, Dialect>

export type DialectName = keyof typeof DIALECTS

/** Seconds for which an idle Claude Code can be woken. */
export const IDLE_SECONDS = 8 * 3600
