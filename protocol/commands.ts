/** A command is a named instruction for an agent. A message that starts with `/name` runs it. */

export const COMMAND_NAME = /^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}\p{N}_-]{0,39}$/u

/** This one also puts its agents in plan mode. */
export const PLAN = 'plan'

export const BUILT_IN_COMMANDS: Record<string, string> = {
  [PLAN]:
    'Plan this before you change anything. Read what it is about, say in a few steps what you would do, and ask with mode "execute".',
  review:
    'Review these shapes, or with none the whole board, as a design. Start a comment on each shape that has a fault, a gap or a risk, and change nothing. Then answer with the three that matter most.',
  explain:
    'Explain these shapes, or with none the whole board, to a newcomer: what each part does, and how they work together. Answer in words, and change nothing.',
  tidy: 'Tidy these shapes, or with none the whole page, without changing what they say. Use draw with "tidy", mend the lints that remain, and look at the result.',
}

/** The name that a text starts with, which may be no command's, and the words after it. */
export function commandIn(text: string): { name: string; rest: string } | undefined {
  const [, given = '', rest = ''] = /^\/(\S+)\s*([^]*)/.exec(text.trim()) ?? []
  const name = given.toLowerCase()
  return COMMAND_NAME.test(name) ? { name, rest } : undefined
}

/** What an agent is given. */
export const instructionOf = (name: string, text: string, rest: string): string =>
  [`/${name}: ${text}`, rest].filter(Boolean).join('\n')
