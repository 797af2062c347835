import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogle } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { APICallError, type ImageModel, type LanguageModel, RetryError } from 'ai'
import { Problem } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import type { Chosen, ModelChoice } from './settings.ts'

/** The SDK waits as long as a `Retry-After` says, and otherwise doubles its wait from two seconds. */
export const RETRIES = 4

// Its warnings would go to the log, with parts of the prompt in them.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false })

export function required(chosen: Chosen): ModelChoice {
  if ('setup' in chosen) throw new Problem('not_configured', `No model is set up. ${chosen.setup}`)
  return chosen
}

export function providerOf({ provider, apiKey, baseURL }: ModelChoice): {
  languageModel(name: string): LanguageModel
  imageModel(name: string): ImageModel
} {
  if (provider === 'openai-compatible')
    return createOpenAICompatible({ apiKey, baseURL: baseURL!, name: 'compatible', includeUsage: true })
  return { anthropic: createAnthropic, openai: createOpenAI, google: createGoogle }[provider]({
    apiKey,
    baseURL,
  })
}

/**
 * Turns a provider's error into a `Problem`, with the key redacted. Returns undefined for a broken stream,
 * which is worth a retry.
 */
export function refusalOf(thrown: unknown, { apiKey, settings }: ModelChoice): Problem | undefined {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown
  if (!APICallError.isInstance(error) || error.statusCode === 200) return undefined
  const { statusCode: status, message } = error
  const said = clip(apiKey ? message.replaceAll(apiKey, '…') : message, 300)
  const check = (setting: string): string => ` The server's owner should check ${setting}.`
  if (status === 401 || status === 403 || /api.?key/i.test(said))
    return new Problem(
      'not_configured',
      `The model's provider refused the key (${status}).${check(settings.key)}`,
    )
  if (!status)
    return new Problem('unavailable', `The model's server could not be reached.${check(settings.url)}`)
  if (error.isRetryable)
    return new Problem(
      'unavailable',
      `The model's provider is busy or down (${status}, after ${RETRIES} more tries): ${said}`,
    )
  return new Problem(
    'bad_input',
    `The model's provider refused the request (${status}): ${said}${status === 404 ? check(settings.model) : ''}`,
  )
}
