import {
  type AssistantModelMessage,
  type FinishReason,
  jsonSchema,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  streamText,
  tool,
} from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import { namesOf } from '../../protocol/lists.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote, words } from '../../protocol/wording.ts'
import { type Busy, failureOf } from '../models/failures.ts'
import { providerOf, required } from '../models/providers.ts'
import { modelChoiceOf, type ModelSettings } from '../models/settings.ts'
import type { Toolkit } from './toolkit.ts'

/** How many times in a row to call the model if its stream breaks off. */
export const ATTEMPTS = 3
/** For a server that reports no usage. */
const CHARACTERS_PER_TOKEN = 4
/** The share of a cached token that counts against a budget, which is about what providers charge. */
const CACHED_SHARE = 0.1
/** What compatible servers call a normal end, beside the reasons that the SDK knows. */
const NORMAL_END = /^(eos|eos_token|end|end_turn|stop_sequence|tool_use|function_call)$/i
const CACHE_MARK = { anthropic: { cacheControl: { type: 'ephemeral' } } }

/** Cached, since creating one builds its schemas and an isolate's settings never change. */
let model: LanguageModel | undefined

export interface Prompt {
  instructions: string
  messages: ModelMessage[]
  tools: Toolkit['tools']
  /** Given for a conversation that will go on, which the provider should then cache. */
  cacheKey?: string
}

/** With no `message` and no `failure`, the stream broke off or was aborted. */
export interface Step {
  message?: AssistantModelMessage
  failure?: Problem | Busy
  text: string
  /** By call id, what is wrong with each call that could not be read. */
  faults: Record<string, string>
  /** What counts against a budget, what came from the cache, and the size of the conversation now. */
  tokens: number
  cached: number
  length: number
}

/** Anthropic caches only up to a mark: here where this request ends, and where the last one did. The others need none. */
function withCacheMarks(messages: ModelMessage[]): ModelMessage[] {
  const ends = [messages.length - 1, messages.findLastIndex(({ role }) => role === 'assistant') - 1]
  return messages.map((message, i) =>
    ends.includes(i) ? { ...message, providerOptions: CACHE_MARK } : message,
  )
}

function countsOf({
  inputTokens = 0,
  outputTokens = 0,
  inputTokenDetails,
}: LanguageModelUsage): Pick<Step, 'tokens' | 'cached' | 'length'> {
  const cached = inputTokenDetails.cacheReadTokens ?? 0
  // A compatible server may leave the cached tokens out of the input.
  const length = inputTokens + outputTokens + (cached > inputTokens ? cached : 0)
  return { length, cached, tokens: Math.ceil(length - cached * (1 - CACHED_SHARE)) }
}

/** Why an answer that the provider has ended must not be used, if it must not. */
function flawOf(reason: FinishReason, raw: string | undefined, text: string): Problem | undefined {
  if (reason === 'length')
    return new Problem(
      'too_large',
      "The model's answer was cut off at its limit of length, so I did not use it. Ask for a smaller part at a time.",
    )
  if (reason === 'content-filter')
    return new Problem(
      'forbidden',
      words(
        "The model refused, or its provider's filter stopped the answer.",
        text.trim() && `It had said: ${quote(text.trim(), 300)}`,
      ),
    )
  if (reason === 'other' && raw && !NORMAL_END.test(raw))
    return new Problem(
      'unavailable',
      `The model's provider ended the answer early, and gave the reason ${quote(raw, 60)}.`,
    )
  return undefined
}

/** One call to the model. Its tool calls are not run here, as they have to be stored first. */
export async function askModel(
  settings: ModelSettings,
  { instructions, messages, tools, cacheKey }: Prompt,
  abortSignal: AbortSignal,
  onText: (text: string) => void,
): Promise<Step> {
  const choice = required(modelChoiceOf(settings))
  const result = streamText({
    instructions: {
      role: 'system',
      content: instructions,
      providerOptions: cacheKey ? CACHE_MARK : undefined,
    },
    messages: cacheKey ? withCacheMarks(messages) : messages,
    model: (model ??= providerOf(choice).languageModel(choice.name)),
    tools: Object.fromEntries(
      tools.map(({ name, description, schema }) => [
        name,
        tool({ description, inputSchema: jsonSchema(schema as never) }),
      ]),
    ),
    maxOutputTokens: LIMITS.stepTokens,
    // The SDK's own retries ignore a long `Retry-After`, and nobody would see them.
    maxRetries: 0,
    abortSignal,
    // We store the conversation ourselves, so that a restart does not depend on the provider's copy.
    providerOptions: { openai: { store: false, promptCacheKey: cacheKey } },
    onError() {},
  })

  const step: Step = { text: '', faults: {}, tokens: 0, cached: 0, length: 0 }
  let error: unknown
  let isWhole = false
  let hasAnswered = false
  try {
    for await (const part of result.stream) {
      hasAnswered ||= part.type === 'start-step'
      if (part.type === 'text-delta') onText((step.text += part.text))
      if (part.type === 'error') error = part.error
      if (part.type === 'tool-call' && part.invalid)
        step.faults[part.toolCallId] = tools.some(({ name }) => name === part.toolName)
          ? 'its input is not valid JSON. Send it again.'
          : `you have no such tool. Yours are: ${namesOf(tools).join(', ')}.`
      if (part.type !== 'finish') continue
      const { finishReason: reason, rawFinishReason: raw } = part
      // A stream that ends early is reported as `interrupted`, or as `other` with no reason from the provider.
      isWhole = reason === 'stop' || reason === 'tool-calls' || (reason === 'other' && !!raw)
      Object.assign(step, countsOf(part.totalUsage), { failure: flawOf(reason, raw, step.text) })
    }
  } catch (thrown) {
    error = thrown
  }
  // A provider may charge for a call that we abort, though it never reports the usage.
  if ((hasAnswered || abortSignal.aborted) && !step.tokens) {
    const sent = JSON.stringify([instructions, messages, tools, step.text], (name, value: unknown) =>
      name === 'data' ? '' : value,
    )
    step.tokens = step.length = Math.ceil(sent.length / CHARACTERS_PER_TOKEN)
  }
  step.failure = abortSignal.aborted ? undefined : (failureOf(error, choice) ?? step.failure)
  if (!isWhole || error || step.failure || abortSignal.aborted) return step
  const message = (await result.responseMessages).find((each) => each.role === 'assistant')
  return { ...step, message: message ?? { role: 'assistant', content: [] } }
}
