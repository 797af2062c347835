import { fingerprint } from '../../protocol/fingerprint.ts'

/** The icon files that scripts/icons.ts builds. An icon's id is its set, a slash and its name: `aws/lambda`. */

/** Each set with its number of shards, in the order in which a name with no set is looked up. */
export const ICON_SETS = { lucide: 4, logos: 24, aws: 12, k8s: 1, gcp: 1, azure: 8 }
export type IconSet = keyof typeof ICON_SETS

export const ICON_ID = /^(lucide|logos|aws|k8s|gcp|azure)\/[a-z\d-]{1,120}$/

export const ICON_INDEX = 'icons.json'
/** Each icon's id, followed by its other names. */
export type IconIndex = [id: string, ...aliases: string[]][]

export interface IconArt {
  /** A whole SVG document. Lucide's are drawn in `currentColor`. */
  svg: string
  /** It has dark parts that reach its edge, and so needs a light plate on a dark background. */
  isDark?: boolean
}

export const setOf = (id: string): IconSet => id.split('/')[0] as IconSet

/** The file that maps this id, among others, to its art. */
export const shardOf = (id: string): string =>
  `icons-${setOf(id)}-${parseInt(fingerprint(id), 36) % ICON_SETS[setOf(id)]}.json`

/** Gives a static JSON file if it has been loaded. Otherwise it starts to load it, and the caller is run again. */
export type LoadedJson = <T>(file: string) => T | undefined
