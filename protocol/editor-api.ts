/** One method of tldraw's Editor, or one type of props, as `help` shows it. */
export interface ApiEntry {
  name: string
  kind: 'method' | 'type'
  signature: string
  summary: string
  example?: string
}

const wordsOf = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])|(TL)/g, '$1$3 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word.length > 1 && word !== 'editor' && word !== 'tl')
    .map((word) => word.replace(/(ing|s)$/, '').replace(/e$/, ''))

/** The entries that best match a query: by their names first, then by their summaries. */
export function searchApi(entries: ApiEntry[], query: string, most: number): ApiEntry[] {
  const wanted = wordsOf(query)
  const exact = query
    .replace(/^editor\./, '')
    .replace(/\(.*/, '')
    .toLowerCase()
  const scoreOf = ({ name, summary }: ApiEntry): number => {
    const [inName, inSummary] = [wordsOf(name), wordsOf(summary)]
    const hits = wanted.reduce(
      (sum, word) => sum + (inName.includes(word) ? 4 : inSummary.includes(word) ? 1 : 0),
      0,
    )
    return hits && hits - inName.length / 10 + (name.toLowerCase() === exact ? 100 : 0)
  }
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ entry }) => entry)
}
