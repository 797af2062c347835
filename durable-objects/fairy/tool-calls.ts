import type { AssistantModelMessage, ToolCallPart, ToolResultPart } from 'ai'
import { isRecord } from '../../protocol/json-schema.ts'
import { clip } from '../../protocol/wording.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import type { Toolkit, Tool, ToolReply } from './toolkit.ts'
import type { FairyRun } from './memory.ts'
import type { FairyDeps } from './deps.ts'
import { withoutTags } from './prompt.ts'

const SHOWN = { reply: 600, input: 4000 }
const CUT_OFF = {
  text: 'The server stopped during this call, which may or may not have been done. Find out before you repeat it.',
  isError: true,
}

export const callsIn = ({ content }: AssistantModelMessage): ToolCallPart[] =>
  typeof content === 'string' ? [] : content.filter((part) => part.type === 'tool-call')

/** External servers ignore our idempotency keys, so record that the call has begun, and never repeat it. */
async function atMostOnce(
  { memory, reportProgress }: FairyDeps,
  run: FairyRun,
  key: string,
  using: Tool['outside'],
  call: () => Promise<ToolReply>,
): Promise<ToolReply> {
  const made = (run.outside ??= {})
  if (key in made) return made[key] ?? CUT_OFF
  const { isStopped } = await reportProgress({ using })
  if (isStopped) return { text: 'The call was not run, as you have been stopped.', isError: true }
  made[key] = null
  memory.save()
  const reply = (made[key] = await call())
  memory.save()
  return reply
}

/** Runs the tool calls of turn `n`, with idempotency keys so that a crash repeats none. Returns their last picture. */
export async function runCalls(
  deps: FairyDeps,
  toolkit: Toolkit,
  run: FairyRun,
  n: number,
  message: AssistantModelMessage,
): Promise<{ picture?: string; status?: FairyStatus }> {
  const results: ToolResultPart[] = []
  let latest: string | undefined
  let status: FairyStatus | undefined
  for (const [i, { toolCallId, toolName, input }] of callsIn(message).entries()) {
    const key = `${run.requests[0]!.id} ${n}.${i}`
    const fault = run.faults[toolCallId] ?? (isRecord(input) ? undefined : 'its input must be a JSON object.')
    const { outside } = toolkit.tools.find(({ name }) => name === toolName) ?? {}
    const call = async (): Promise<ToolReply> =>
      fault
        ? { text: `The call was not run: ${fault}`, isError: true }
        : toolkit.use(toolName, input as Record<string, unknown>, key)
    const { text, isError, picture, change } = await (outside && !fault
      ? atMostOnce(deps, run, key, outside, call)
      : call())
    run.hasChanged = change !== undefined || (run.hasChanged && !picture)
    latest = picture ?? latest
    const shown = {
      tool: clip(outside?.tool ?? toolName, 60),
      server: outside?.server,
      input: clip(JSON.stringify(input ?? null), SHOWN.input),
      text: clip(withoutTags(text) || '(nothing)', SHOWN.reply),
    }
    status = await deps.reportProgress({
      using: outside && null,
      lines: [{ key, kind: 'tool', change, ...shown }],
    })
    results.push({
      type: 'tool-result',
      toolCallId,
      toolName,
      output: { type: isError ? 'error-text' : 'text', value: text },
    })
  }
  run.outside = undefined
  deps.memory.save({ role: 'tool', content: results })
  return { picture: latest, status }
}
