import type { DrawInput } from './operations/draw.ts'

export const BLOCK_KINDS = ['input', 'do', 'if', 'state', 'image', 'model', 'output'] as const
export type BlockKind = (typeof BLOCK_KINDS)[number]

/** The id of the actor that a flow writes as. */
export const FLOW_ACTOR = 'flow'

const PREFIX = /^\s*(do|if|state|image|model)\s*[:：]\s*/i

/** A flow is made of ordinary shapes, and the first word of a shape's text says what it does. */
export function blockIn(text: string): { kind: BlockKind; text: string } | undefined {
  const [prefix, kind] = PREFIX.exec(text) ?? []
  return prefix
    ? { kind: kind!.toLowerCase() as BlockKind, text: text.slice(prefix.length).trim() }
    : undefined
}

/** How the examples and the blocks that a person adds look. Only their text matters. */
export const BLOCK_LOOKS = {
  do: { color: 'blue' },
  if: { type: 'diamond', color: 'orange' },
  state: { type: 'oval', color: 'violet' },
  image: { color: 'light-red' },
  model: { color: 'light-violet' },
  output: { color: 'green' },
} as const

export const FLOW_EXAMPLES = {
  counter: {
    shapes: [
      { id: 'count', text: 'State: 0', ...BLOCK_LOOKS.state },
      { id: 'more', text: 'If: Is it below 3?', ...BLOCK_LOOKS.if },
      { id: 'add', text: 'Do: Add 1 to it', ...BLOCK_LOOKS.do },
      { id: 'total', text: 'The total goes here', ...BLOCK_LOOKS.output },
    ],
    arrows: [
      { from: 'count', to: 'more' },
      { from: 'more', to: 'add', text: 'yes' },
      { from: 'add', to: 'count' },
      { from: 'more', to: 'total', text: 'no' },
    ],
  },
  solver: {
    shapes: [
      { id: 'problem', text: 'Find three different primes that add up to 40' },
      { id: 'attempt', text: 'State: No attempt yet', ...BLOCK_LOOKS.state },
      { id: 'improve', text: 'Do: Make a better attempt at the problem', ...BLOCK_LOOKS.do },
      { id: 'solved', text: 'If: Is the problem solved?', ...BLOCK_LOOKS.if },
      { id: 'solution', text: 'The solution goes here', ...BLOCK_LOOKS.output },
    ],
    arrows: [
      { from: 'problem', to: 'improve' },
      { from: 'attempt', to: 'improve' },
      { from: 'problem', to: 'solved' },
      { from: 'improve', to: 'solved' },
      { from: 'solved', to: 'attempt', text: 'no, maybe' },
      { from: 'solved', to: 'solution', text: 'yes' },
    ],
  },
} satisfies Record<string, DrawInput>
