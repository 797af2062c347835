import { fontMisses } from './fonts.ts'

/**
 * A cache for results that depend on fonts, limited by the total length of its keys. A result computed with a
 * missing font is not kept. It is cleared when full, which is enough since lookups of one text come in a
 * burst.
 */
export function fontAwareCache<Value>(mostCharacters: number): (key: string, work: () => Value) => Value {
  const known = new Map<string, Value>()
  let characters = 0
  return (key, work) => {
    if (known.has(key)) return known.get(key)!
    const before = fontMisses()
    const value = work()
    if (fontMisses() > before || key.length > mostCharacters) return value
    if (characters + key.length > mostCharacters) {
      known.clear()
      characters = 0
    }
    characters += key.length
    known.set(key, value)
    return value
  }
}
