import { generateImage } from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { failureOf } from './failures.ts'
import { providerOf, required } from './providers.ts'
import { imageChoiceOf, type ModelSettings } from './settings.ts'

/** Calls the image model, and returns a data URL. */
export async function paint(
  settings: ModelSettings,
  text: string,
  images: Uint8Array[],
  signal: AbortSignal,
): Promise<string> {
  const choice = required(imageChoiceOf(settings))
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), LIMITS.stepSeconds * 1000)
  try {
    const { image } = await generateImage({
      model: providerOf(choice).imageModel(choice.name),
      prompt: images.length > 0 ? { text, images } : text,
      // The SDK waits as long as a `Retry-After` of under a minute says, and otherwise doubles its wait from two seconds.
      maxRetries: 4,
      abortSignal: AbortSignal.any([signal, deadline.signal]),
    })
    return `data:${image.mediaType};base64,${image.base64}`
  } catch (error) {
    signal.throwIfAborted()
    const late = ` within ${LIMITS.stepSeconds} seconds`
    const failure = failureOf(error, choice)
    if (failure instanceof Problem) throw failure
    throw new Problem(
      'unavailable',
      failure?.reason ?? `The image model gave no picture${deadline.signal.aborted ? late : ''}.`,
    )
  } finally {
    clearTimeout(timer)
  }
}
