import { isRecord } from '../json-schema.ts'

/** Takes a `view` given as a list or as `{x, y, w, h}`, which says the same as the text. */
export function mendView(input: Record<string, unknown>): Record<string, unknown> {
  const { view } = input
  const parts: unknown = isRecord(view) ? [view.x, view.y, view.w, view.h] : view
  const isArea = Array.isArray(parts) && parts.every((part) => typeof part === 'number')
  return isArea ? { ...input, view: parts.join(',') } : input
}
