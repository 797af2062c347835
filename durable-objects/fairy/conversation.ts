import type { AssistantModelMessage, ModelMessage, ToolCallPart, UserModelMessage } from 'ai'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'
import type { FairyRun } from './memory.ts'
import type { Prompt } from './model.ts'
import { withoutTags } from './prompt.ts'

/**
 * A conversation with the model only grows. Providers cache it by its start, and Anthropic refuses a request whose
 * instructions, tools or earlier turns have changed. So one that cannot go on is replaced whole, by one that starts with a summary.
 */

/** Characters of each thing that a summary lists, of the latest few, and of the whole. */
const SUMMARY = { each: 400, latest: 4000, latestCount: 4, whole: 30_000 }

export function userTurn(text: string, picture?: string): UserModelMessage {
  if (!picture) return { role: 'user', content: text }
  const image = { type: 'file', mediaType: 'image/png', data: { type: 'data', data: picture } } as const
  return { role: 'user', content: [{ type: 'text', text }, image] }
}

export const callsIn = ({ content }: AssistantModelMessage): ToolCallPart[] =>
  typeof content === 'string' ? [] : content.filter((part) => part.type === 'tool-call')

export const textIn = ({ content }: AssistantModelMessage): string =>
  (typeof content === 'string'
    ? content
    : content.map((part) => (part.type === 'text' ? part.text : '')).join('')
  ).trim()

/** A fingerprint of what has to stay the same for as long as a conversation lasts. */
export const setupOf = ({ cacheKey, instructions, tools }: Omit<Prompt, 'messages'>): string =>
  fingerprint(JSON.stringify([cacheKey, instructions, tools]))

/** One in which the model has not yet spoken can always go on, and would get no shorter. */
export const canGoOn = (
  { setup, length = 0 }: FairyRun,
  turns: ModelMessage[],
  bytes: number,
  setupNow: string,
): boolean =>
  !turns.some(({ role }) => role === 'assistant') ||
  (setup === setupNow && length <= LIMITS.conversationTokens && bytes <= LIMITS.conversationBytes)

function linesOf(turn: ModelMessage): string[] {
  if (turn.role === 'assistant')
    return [
      ...(textIn(turn) ? [`You said: ${textIn(turn)}`] : []),
      ...callsIn(turn).map(({ toolName, input }) => `You called ${toolName} with ${JSON.stringify(input)}`),
    ]
  if (turn.role !== 'tool') return []
  return turn.content.flatMap((part) =>
    part.type === 'tool-result' && 'value' in part.output
      ? `${part.toolName} replied: ${withoutTags(String(part.output.value))}`
      : [],
  )
}

/** What the model has said and done, after an `earlier` summary. The oldest lines give way. It needs no model, so it cannot fail. */
export function summaryOf(turns: ModelMessage[], earlier: string[] = []): string[] {
  const lines = [...earlier, ...turns.flatMap(linesOf)].map((line, i, all) =>
    clip(line, i < all.length - SUMMARY.latestCount ? SUMMARY.each : SUMMARY.latest),
  )
  let length = 0
  return lines.slice(lines.findLastIndex((line) => (length += line.length) > SUMMARY.whole) + 1)
}
