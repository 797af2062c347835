import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogle } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import {
  APICallError,
  type AssistantModelMessage,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  RetryError,
  streamText,
  tool,
} from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import { modelChoiceOf, type ModelSettings } from '../model-settings.ts'
import type { Kit } from './kit.ts'

/** The SDK waits as long as a `Retry-After` says, and otherwise doubles its wait from two seconds. */
const RETRIES = 4
/** For a server that reports no usage. */
const CHARACTERS_PER_TOKEN = 4

// Its warnings would go to the log, with parts of the prompt in them.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false })

export interface Prompt {
  instructions: string
  messages: ModelMessage[]
  tools: Kit['tools']
}

/** With no `message`, the stream was cut or aborted before the model had finished. */
export interface Step {
  message?: AssistantModelMessage
  text: string
  /** By call id, what is wrong with each call that could not be read. */
  faults: Record<string, string>
  tokens: number
}

function modelOf(settings: ModelSettings): LanguageModel {
  const choice = modelChoiceOf(settings)
  if ('setup' in choice) throw new Problem('not_configured', `No model is set up. ${choice.setup}`)
  const options = { apiKey: settings.MODEL_API_KEY, baseURL: settings.MODEL_BASE_URL || undefined }
  const providers = {
    anthropic: () => createAnthropic(options),
    openai: () => createOpenAI(options),
    google: () => createGoogle(options),
    'openai-compatible': () =>
      createOpenAICompatible({
        ...options,
        baseURL: options.baseURL!,
        name: 'compatible',
        includeUsage: true,
      }),
  }
  return providers[choice.provider]()(choice.name)
}

/** Nothing for a stream that broke off, which is worth asking for again. A provider may quote the key, so its words on that are left out. */
function refusalOf(thrown: unknown, { MODEL_API_KEY: key }: ModelSettings): Problem | undefined {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown
  if (!APICallError.isInstance(error) || error.statusCode === 200) return undefined
  const { statusCode: status, message } = error
  const said = clip(key ? message.replaceAll(key, '…') : message, 300)
  if (status === 401 || status === 403 || /api.?key/i.test(said))
    return new Problem(
      'not_configured',
      `The model's provider refused the key (${status}). The server's owner should check MODEL_API_KEY.`,
    )
  if (!status)
    return new Problem(
      'unavailable',
      "The model's server could not be reached. The server's owner should check MODEL_BASE_URL.",
    )
  if (error.isRetryable)
    return new Problem(
      'unavailable',
      `The model's provider is busy or down (${status}, after ${RETRIES} more tries): ${said}`,
    )
  return new Problem(
    'bad_input',
    `The model's provider refused the request (${status}): ${said}${status === 404 ? " The server's owner should check MODEL." : ''}`,
  )
}

/** One call to the model. Its tool calls are not run here, as they have to be stored first. */
export async function askModel(
  settings: ModelSettings,
  { tools, ...prompt }: Prompt,
  abortSignal: AbortSignal,
  onText: (text: string) => void,
): Promise<Step> {
  const result = streamText({
    ...prompt,
    model: modelOf(settings),
    tools: Object.fromEntries(
      tools.map(({ name, description, schema }) => [
        name,
        tool({ description, inputSchema: jsonSchema(schema as never) }),
      ]),
    ),
    maxOutputTokens: LIMITS.stepTokens,
    maxRetries: RETRIES,
    abortSignal,
    // The conversation is ours to keep, and a restart must not depend on the provider's copy.
    providerOptions: { openai: { store: false } },
    onError() {},
  })
  const step: Step = { text: '', faults: {}, tokens: 0 }
  let failure: unknown
  let isWhole = false
  let hasAnswered = false
  try {
    for await (const part of result.stream) {
      hasAnswered ||= part.type === 'start-step'
      if (part.type === 'text-delta') onText((step.text += part.text))
      if (part.type === 'error') failure = part.error
      if (part.type === 'tool-call' && part.invalid)
        step.faults[part.toolCallId] = tools.some(({ name }) => name === part.toolName)
          ? 'its input is not valid JSON, or was cut short. Send it again, in smaller parts if it was long.'
          : `you have no such tool. Yours are: ${tools.map(({ name }) => name).join(', ')}.`
      if (part.type !== 'finish') continue
      // A stream that only ends is reported as `other`, with no reason from the provider.
      isWhole =
        part.finishReason !== 'error' && (part.finishReason !== 'other' || part.rawFinishReason !== undefined)
      step.tokens = (part.totalUsage.inputTokens ?? 0) + (part.totalUsage.outputTokens ?? 0)
    }
  } catch (error) {
    failure = error
  }
  const refusal = abortSignal.aborted ? undefined : refusalOf(failure, settings)
  if (refusal) throw refusal
  if (hasAnswered && !step.tokens) {
    const words = JSON.stringify([prompt, tools, step.text], (name, value: unknown) =>
      name === 'data' ? '' : value,
    )
    step.tokens = Math.ceil(words.length / CHARACTERS_PER_TOKEN)
  }
  if (!isWhole || failure || abortSignal.aborted) return step
  const message = (await result.responseMessages).find((each) => each.role === 'assistant')
  return { ...step, message: message ?? { role: 'assistant', content: [] } }
}
