import { extname } from 'node:path'
import { MEDIA_TYPES } from '../protocol/operations/export.ts'

type Format = keyof typeof MEDIA_TYPES

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase().replace(/^mmd$/, 'mermaid')
  return Object.hasOwn(MEDIA_TYPES, extension) ? (extension as Format) : undefined
}
