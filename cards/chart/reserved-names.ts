import { isRecord } from '../../protocol/json-schema.ts'

/**
 * Vega keeps fields and categories in plain objects, where a name such as `constructor` is taken. So while a
 * chart is drawn, each such name ends in an invisible mark.
 */

const MARK = '\u2060'
const NAMES = Object.getOwnPropertyNames(Object.prototype).join('|')
const WHOLE = new RegExp(`^(${NAMES})$`)
const QUOTED = new RegExp(`(["'])(${NAMES})\\1`, 'g')
const MEMBER = new RegExp(`\\bdatum\\.(${NAMES})\\b`, 'g')

export const markedName = (name: string): string => (WHOLE.test(name) ? name + MARK : name)

/** Marks the names in a spec's keys, strings and expressions. */
export function withNamesMarked(value: unknown, isData = false): unknown {
  if (typeof value === 'string')
    return isData
      ? markedName(value)
      : markedName(value).replace(MEMBER, "datum['$1']").replace(QUOTED, `$1$2${MARK}$1`)
  if (Array.isArray(value)) return value.map((item) => withNamesMarked(item, isData))
  if (!isRecord(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [
      markedName(key),
      withNamesMarked(part, isData || key === 'values' || key === 'datasets'),
    ]),
  )
}

export const withoutMarks = (text: string): string => text.replaceAll(MARK, '')
