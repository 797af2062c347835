import type { AssistantModelMessage, ToolCallPart, ToolResultPart } from 'ai'
import { isRecord } from '../../protocol/json-schema.ts'
import { clip } from '../../protocol/wording.ts'
import type { FairyStatus } from '../board/features/fairies/progress.ts'
import type { Kit, Tool, ToolReply } from './kit.ts'
import type { FairyRun } from './memory.ts'
import type { Needs } from './needs.ts'
import { withoutTags } from './prompt.ts'

const SHOWN = { reply: 600, input: 4000 }
const CUT_OFF = {
  text: 'The server stopped during this call, which may or may not have been done. Find out before you repeat it.',
  isError: true,
}

export const callsIn = ({ content }: AssistantModelMessage): ToolCallPart[] =>
  typeof content === 'string' ? [] : content.filter((part) => part.type === 'tool-call')

/** An outside server knows nothing of our keys, so that a call has begun is stored first. */
async function atMostOnce(
  { memory, reportProgress }: Needs,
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

/** Runs the tool calls of turn `n`, each with a key so that after a crash none is done twice. It gives the last picture that they made. */
export async function runCalls(
  needs: Needs,
  kit: Kit,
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
    const { outside } = kit.tools.find(({ name }) => name === toolName) ?? {}
    const call = async (): Promise<ToolReply> =>
      fault
        ? { text: `The call was not run: ${fault}`, isError: true }
        : kit.use(toolName, input as Record<string, unknown>, key)
    const { text, isError, picture, change } = await (outside && !fault
      ? atMostOnce(needs, run, key, outside, call)
      : call())
    run.hasChanged = change !== undefined || (run.hasChanged && !picture)
    latest = picture ?? latest
    const shown = {
      tool: clip(outside?.tool ?? toolName, 60),
      server: outside?.server,
      input: clip(JSON.stringify(input ?? null), SHOWN.input),
      text: clip(withoutTags(text) || '(nothing)', SHOWN.reply),
    }
    status = await needs.reportProgress({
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
  needs.memory.save({ role: 'tool', content: results })
  return { picture: latest, status }
}
