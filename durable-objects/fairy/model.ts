import {
  type AssistantModelMessage,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  streamText,
  tool,
} from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import { namesOf } from '../../protocol/lists.ts'
import { providerOf, refusalOf, required, RETRIES } from '../models/providers.ts'
import { modelChoiceOf, type ModelSettings } from '../models/settings.ts'
import type { Toolkit } from './toolkit.ts'

/** How many times in a row to call the model if its stream breaks off. */
export const ATTEMPTS = 3
/** For a server that reports no usage. */
const CHARACTERS_PER_TOKEN = 4

/** Cached, since creating one builds its schemas and an isolate's settings never change. */
let model: LanguageModel | undefined

export interface Prompt {
  instructions: string
  messages: ModelMessage[]
  tools: Toolkit['tools']
}

/** With no `message`, the stream was cut or aborted before the model had finished. */
export interface Step {
  message?: AssistantModelMessage
  text: string
  /** By call id, what is wrong with each call that could not be read. */
  faults: Record<string, string>
  tokens: number
}

/** One call to the model. Its tool calls are not run here, as they have to be stored first. */
export async function askModel(
  settings: ModelSettings,
  { tools, ...prompt }: Prompt,
  abortSignal: AbortSignal,
  onText: (text: string) => void,
): Promise<Step> {
  const choice = required(modelChoiceOf(settings))
  const result = streamText({
    ...prompt,
    model: (model ??= providerOf(choice).languageModel(choice.name)),
    tools: Object.fromEntries(
      tools.map(({ name, description, schema }) => [
        name,
        tool({ description, inputSchema: jsonSchema(schema as never) }),
      ]),
    ),
    maxOutputTokens: LIMITS.stepTokens,
    maxRetries: RETRIES,
    abortSignal,
    // We store the conversation ourselves, so that a restart does not depend on the provider's copy.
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
          : `you have no such tool. Yours are: ${namesOf(tools).join(', ')}.`
      if (part.type !== 'finish') continue
      // A stream that ends early is reported as `other`, with no reason from the provider.
      isWhole =
        part.finishReason !== 'error' && (part.finishReason !== 'other' || part.rawFinishReason !== undefined)
      step.tokens = (part.totalUsage.inputTokens ?? 0) + (part.totalUsage.outputTokens ?? 0)
    }
  } catch (error) {
    failure = error
  }
  const refusal = abortSignal.aborted ? undefined : refusalOf(failure, choice)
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
