import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogle } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { type ImageModel, type LanguageModel } from 'ai'
import { Problem } from '../../protocol/problem.ts'
import type { Chosen, ModelChoice } from './settings.ts'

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
