import { fontMisses } from './fonts.ts'

/**
 * A store for what has been worked out with fonts, under keys of `mostCharacters` in all. What met a
 * missing font is not kept. It is emptied when full, for a text is asked for in one burst.
 */
export function remembering<Value>(mostCharacters: number): (key: string, work: () => Value) => Value {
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
