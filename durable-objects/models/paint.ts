import { generateImage } from 'ai'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { providerOf, refusalOf, required, RETRIES } from './providers.ts'
import { imageChoiceOf, type ModelSettings } from './settings.ts'

/** Calls the image model, and returns a data URL. */
export async function paint(settings: ModelSettings, text: string, images: Uint8Array[]): Promise<string> {
  const choice = required(imageChoiceOf(settings))
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), LIMITS.stepSeconds * 1000)
  try {
    const { image } = await generateImage({
      model: providerOf(choice).imageModel(choice.name),
      prompt: images.length > 0 ? { text, images } : text,
      maxRetries: RETRIES,
      abortSignal: deadline.signal,
    })
    return `data:${image.mediaType};base64,${image.base64}`
  } catch (error) {
    const late = ` within ${LIMITS.stepSeconds} seconds`
    throw (
      refusalOf(error, choice) ??
      new Problem('unavailable', `The image model gave no picture${deadline.signal.aborted ? late : ''}.`)
    )
  } finally {
    clearTimeout(timer)
  }
}
