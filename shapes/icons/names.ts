import { distance } from 'fastest-levenshtein'
import { WeakCache } from 'tldraw'
import { ICON_INDEX, ICON_SETS, type IconIndex, type IconSet, type LoadedJson, setOf } from './files.ts'

/** The words by which a name can start to say which set it means. */
const PREFIXES: [IconSet, RegExp][] = [
  ['aws', /^(aws |amazon )+/],
  ['gcp', /^(gcp|google cloud|google) /],
  ['azure', /^(microsoft )?azure /],
  ['k8s', /^(k8s|kubernetes|kube) /],
  ['lucide', /^(lucide|mdi|tabler|fa[klrs]?)( fa)? /],
  ['logos', /^(logos?|devicon|simple icons|fab( fa)?) /],
]
/** Words that one person writes and another leaves out. */
const FILLER = /\b(apache|cloud|services?|icon|logo|js|db)\b/g
/** Words that an earlier set has too, in a sense that a diagram seldom means. */
const MEANT = new Map([
  ['lambda', 'aws/lambda'],
  ['aurora', 'aws/aurora'],
  ['snowflake', 'logos/snowflake'],
  ['vault', 'logos/vault'],
  ['apple', 'logos/apple'],
  ['spark', 'logos/apache-spark'],
])
const LONGEST_NAME = 130

const wordsOf = (name: string): string =>
  name
    .slice(0, LONGEST_NAME)
    .toLowerCase()
    .replaceAll('++', 'plusplus')
    .replaceAll('#', 'sharp')
    .replace(/[^a-z\d]+/g, ' ')
    .trim()

const exactKey = (words: string): string => words.replaceAll(' ', '')
const looseKey = (words: string): string => exactKey(words.replace(FILLER, '')).replace(/(js|db|s)$/, '')

function withoutPrefix(words: string): { set?: IconSet; rest: string } {
  const [set, prefix] = PREFIXES.find(([, each]) => each.test(words)) ?? []
  return { set, rest: prefix ? words.replace(prefix, '') : words }
}

/** Finds icons by the loose names that people and agents give them. */
export class IconNames {
  /** Each icon's own name and then its aliases, as words. */
  private readonly names: Map<string, string[]>
  /** By a set, a space and a key. A loose key starts with `~`. */
  private readonly ids = new Map<string, string>()

  constructor(index: IconIndex) {
    this.names = new Map(index.map(([id, ...aliases]) => [id, [id.split('/')[1]!, ...aliases].map(wordsOf)]))
    const add = (id: string, key: string): void => {
      if (!this.ids.has(`${setOf(id)} ${key}`)) this.ids.set(`${setOf(id)} ${key}`, id)
    }
    for (const [id, [own]] of this.names) add(id, exactKey(own!))
    for (const [id, names] of this.names)
      for (const words of names) for (const key of [exactKey(words), `~${looseKey(words)}`]) add(id, key)
  }

  /** The id that a name plainly means: `AWS Lambda` gives `aws/lambda`. */
  find(name: string): string | undefined {
    if (this.names.has(name)) return name
    const words = wordsOf(name)
    const { set, rest } = withoutPrefix(words)
    const all = Object.keys(ICON_SETS)
    const among = (sets: string[], wanted: string): string | undefined =>
      [exactKey(wanted), `~${looseKey(wanted)}`]
        .filter((key) => key !== '~')
        .flatMap((key) => sets.flatMap((each) => this.ids.get(`${each} ${key}`) ?? []))[0]
    if (!set) return MEANT.get(words) ?? among(all, words)
    const found = among([set], rest) ?? among(['logos'], words)
    // One cloud's name never gives another's icon.
    return found ?? (set === 'lucide' || set === 'logos' ? this.find(rest) : undefined)
  }

  /** The icons that have every word of a query at the start of one of their own, the best first. */
  search(query: string, most: number): string[] {
    const { set, rest } = withoutPrefix(`${wordsOf(query)} `)
    const wanted = rest.split(' ').filter(Boolean)
    const matches = [...this.names].filter(
      ([id, names]) =>
        (!set || setOf(id) === set) &&
        wanted.every((word) => names.some((words) => ` ${words}`.includes(` ${word}`))),
    )
    const shortestFirst = matches.toSorted(([, [a]], [, [b]]) => a!.length - b!.length).map(([id]) => id)
    return [...new Set([this.find(query) ?? [], shortestFirst].flat())].slice(0, most)
  }

  /** For a name that means no icon: those that match a word of it, or else are spelled most like it. */
  nearest(name: string, most: number): string[] {
    const { set, rest } = withoutPrefix(wordsOf(name))
    const wanted = rest.split(' ')
    const remoteness = (words: string): number =>
      distance(exactKey(words), exactKey(rest)) / Math.max(words.length, rest.length) -
      wanted.filter((word) => words.split(' ').includes(word)).length / wanted.length
    return [...this.names]
      .filter(([id]) => !set || setOf(id) === set)
      .map(([id, names]) => ({ id, far: Math.min(...names.map(remoteness)) }))
      .toSorted((a, b) => a.far - b.far)
      .slice(0, most)
      .map(({ id }) => id)
  }
}

const cache = new WeakCache<IconIndex, IconNames>()

/** Undefined until the index has loaded. */
export function iconNamesOf(loaded: LoadedJson): IconNames | undefined {
  const index = loaded<IconIndex>(ICON_INDEX)
  return index && cache.get(index, () => new IconNames(index))
}
