import { parseAllDocuments } from 'yaml'
import { isRecord } from '../../protocol/json-schema.ts'
import { unreadable } from './foreign-drawing.ts'

/** Reads YAML of any shape without failing, since a diagram needs only some of it. */

export type Fields = Record<string, unknown>

/** An error names only a line, since its text may be a secret. */
export function documentsIn(text: string): unknown[] {
  return parseAllDocuments(text, {
    merge: true,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'silent',
  }).map((document) => {
    const [error] = document.errors
    const isTemplate = /\{\{-? ?(\.Values|include|if|end|range)\b/.test(text)
    if (isTemplate) throw unreadable('The file is a Helm template. Import what `helm template` prints.')
    if (error)
      throw unreadable(
        `Line ${text.slice(0, error.pos[0]).split('\n').length} is not valid YAML (${error.code.toLowerCase().replaceAll('_', ' ')}).`,
      )
    try {
      return document.toJS({ maxAliasCount: 2000 }) as unknown
    } catch {
      throw unreadable('The YAML has an alias with no anchor, or aliases that repeat too often.')
    }
  })
}

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {})
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).replace(/\s+/g, ' ').trim() : ''

/** The values at a path such as `spec.ports.port`, through any lists on the way. */
export const valuesAt = (value: unknown, path: string): unknown[] =>
  path
    .split('.')
    .reduce<unknown[]>((found, key) => found.flatMap((each) => fieldsOf(each)[key] ?? []), [value])

export const textsAt = (value: unknown, path: string): string[] =>
  valuesAt(value, path).map(textOf).filter(Boolean)

/** An image's name and tag, without its registry, its digest or a variable's default. */
export const imageNameOf = (image: string): string =>
  image
    .replace(/\$\{(\w+)[^}]*\}/g, '$$$1')
    .replace(/@sha256:.*/, '')
    .replace(/.*\//, '')

/** The names to try for an icon: the image's and the service's, whole and then by word. */
export function iconsFor(image: string, service: string): string[] {
  const names = [imageNameOf(image).replace(/:.*/, ''), service].filter(Boolean)
  return [...names, ...names.flatMap((name) => name.split(/[-_.]/))].filter(({ length }) => length > 2)
}
