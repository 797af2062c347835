import { APICallError, RetryError, StreamProviderError } from 'ai'
import { Problem } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import type { ModelChoice } from './settings.ts'

/** A failure that may pass. */
export interface Busy {
  reason: string
  /** The milliseconds that the provider asks us to wait. */
  wait?: number
}

/** `Retry-After` is seconds or a date. OpenAI also sends milliseconds, and Google has its delay in the body. */
function waitIn({ responseHeaders = {}, responseBody = '' }: APICallError): number | undefined {
  const {
    'retry-after-ms': ms = '',
    'retry-after': after = /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1] ?? '',
  } = responseHeaders
  const waits = [parseFloat(ms), 1000 * parseFloat(after), Math.max(0, Date.parse(after) - Date.now())]
  return waits.find((wait) => wait >= 0)
}

/**
 * What a provider's error means, with the key taken out: a `Problem` if another try would not help. Returns undefined
 * for a stream that only broke off.
 */
export function failureOf(thrown: unknown, { apiKey, settings }: ModelChoice): Problem | Busy | undefined {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown
  const isInStream = StreamProviderError.isInstance(error)
  if (!isInStream && (!APICallError.isInstance(error) || error.statusCode === 200)) return undefined
  const { statusCode: status, message, isRetryable } = error
  const said = clip(apiKey ? message.replaceAll(apiKey, '…') : message, 300).replace(/\.?$/, '.')
  const check = (setting: string): string => ` The server's owner should check ${setting}.`
  if (status === 401 || status === 403 || (!isRetryable && /api.?key/i.test(said)))
    return new Problem(
      'not_configured',
      `The model's provider refused the key (${status}).${check(settings.key)}`,
    )
  if (!status && !isInStream)
    return { reason: `The model's server could not be reached.${check(settings.url)}` }
  // OpenAI gives an empty account the status of a rate limit.
  if (JSON.stringify(error.data ?? '').includes('"insufficient_quota"'))
    return new Problem('not_configured', `The model's provider has no credit left for this key: ${said}`)
  if (isRetryable || !status)
    return {
      reason: `The model's provider is busy or down${status ? ` (${status})` : ''}: ${said}`,
      wait: isInStream ? undefined : waitIn(error),
    }
  const refused = `The model's provider refused the request (${status}): ${said}`
  return status === 404
    ? new Problem('not_configured', refused + check(settings.model))
    : new Problem('bad_input', refused)
}
