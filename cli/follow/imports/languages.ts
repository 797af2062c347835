import { go } from './go.ts'
import { javascript } from './javascript.ts'
import type { Language, Lookup } from './lookup.ts'
import { python } from './python.ts'
import { rust } from './rust.ts'

const LANGUAGES: [RegExp, Language][] = [
  [/\.([cm]?[jt]s|[jt]sx)$/, javascript],
  [/\.pyi?$/, python],
  [/\.go$/, go],
  [/\.rs$/, rust],
]

const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(([ending]) => ending.test(path))?.[1]

/** A file's import specifiers. They can be cached, unlike `importedBy`, which changes as other files do. */
export const importsIn = (path: string, text: string): string[] => [
  ...new Set(languageOf(path)?.scan(text, path)),
]

export function importedBy(path: string, names: string[], lookup: Lookup): string[] {
  const files = names.flatMap((name) => languageOf(path)?.resolve(name, path, lookup) ?? [])
  return [...new Set(files)].filter((file) => file !== path)
}
