/** What an import is resolved against. Paths are relative to the project, with forward slashes. */
export interface Lookup {
  /** The files that have cards. */
  files: Set<string>
  /** The text of any file, such as a go.mod, if it is there. */
  read(path: string): string | undefined
}

export interface Language {
  /** The import specifiers in a file's text. */
  scan(text: string, path: string): string[]
  /** The followed files that a specifier refers to. */
  resolve(name: string, path: string, lookup: Lookup): string[]
}

export const firstOf = (candidates: string[], { files }: Lookup): string[] =>
  candidates.filter((candidate) => files.has(candidate)).slice(0, 1)

/** The folders round a file, from its own outwards. */
export function foldersAround(path: string): string[] {
  const parts = path.split('/')
  const outside = parts.lastIndexOf('..') + 1
  return parts.slice(outside).map((_, i) => parts.slice(0, parts.length - 1 - i).join('/') || '.')
}
