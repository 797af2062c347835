import { posix } from 'node:path'
import { firstOf, foldersAround, type Language } from './lookup.ts'

const NOT_CODE = /#.*|("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|\\\n/g
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]*([.\p{IDC}]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;]+)/gmu

/** A name is `module` or, from `from module import member`, `module:member`. */
export const python: Language = {
  scan: (text) =>
    [...text.replace(NOT_CODE, ' ').matchAll(IMPORT)].flatMap(([, from, list]) =>
      list!.split(',').flatMap((item) => {
        const name = /[.\p{IDC}*]+/u.exec(item)?.[0]
        return name ? (from ? `${from}:${name}` : name) : []
      }),
    ),

  resolve(name, path, lookup) {
    const [, dots = '', module = '', member] = /^(\.*)([^:]*)(?::(.*))?$/.exec(name)!
    // An absolute import starts from a folder that is not itself a package.
    const roots = dots
      ? [posix.join(posix.dirname(path), '../'.repeat(dots.length - 1))]
      : [
          ...foldersAround(path).filter(
            (folder) => lookup.read(posix.join(folder, '__init__.py')) === undefined,
          ),
          '.',
          'src',
        ]
    const filesOf = (base: string): string[] => [posix.join(base, '__init__.py'), `${base}.py`, `${base}.pyi`]
    return firstOf(
      roots.flatMap((root) => {
        const base = posix.join(root, ...module.split('.'))
        const own = module ? filesOf(base) : [posix.join(base, '__init__.py')]
        return member ? [...filesOf(posix.join(base, member)), ...own] : own
      }),
      lookup,
    )
  },
}
