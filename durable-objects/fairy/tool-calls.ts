import type { AssistantModelMessage, ToolResultPart } from 'ai'
import { isRecord } from '../../protocol/json-schema.ts'
import { clip } from '../../protocol/wording.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import { callsIn, userTurn } from './conversation.ts'
import type { Toolkit, Tool, ToolReply } from './toolkit.ts'
import { isHalted, type FairyRun } from './memory.ts'
import type { FairyDeps } from './deps.ts'
import { requestText, withoutTags } from './prompt.ts'

const SHOWN = { reply: 600, input: 4000 }
const CUT_OFF = {
  text: 'The server stopped during this call, which may or may not have been done. Find out before you repeat it.',
  isError: true,
}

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
  if (isHalted(run, await reportProgress({ using })))
    return { text: 'The call was not run, as you have been stopped.', isError: true }
  made[key] = null
  memory.save()
  const reply = (made[key] = await call())
  memory.save()
  return reply
}

/** Runs the tool calls of turn `n`, with idempotency keys so that a crash repeats none, and stores their replies. A stop ends them. */
export async function runCalls(
  deps: FairyDeps,
  toolkit: Toolkit,
  run: FairyRun,
  n: number,
  message: AssistantModelMessage,
): Promise<FairyStatus | undefined> {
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
      refused: isError || undefined,
      input: clip(JSON.stringify(input ?? null), SHOWN.input),
      text: clip(withoutTags(text) || '(nothing)', SHOWN.reply),
    }
    status = await deps.reportProgress({
      using: outside && null,
      lines: [{ key, kind: 'tool', change, ...shown }],
    })
    if (isHalted(run, status)) return status
    results.push({
      type: 'tool-result',
      toolCallId,
      toolName,
      output: { type: isError ? 'error-text' : 'text', value: text },
    })
  }
  run.outside = undefined
  // A picture goes in a turn of its own, as not every provider takes one in a tool's reply.
  const caption = `This is the picture that you asked for. You are working on:\n${requestText(run.requests.at(-1)!)}`
  deps.memory.save({ role: 'tool', content: results }, ...(latest ? [userTurn(caption, latest)] : []))
  return status
}
