import { posix } from 'node:path'
import { foldersAround, type Language } from './lookup.ts'

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|("(?:\\.|[^"\\\n])*"|`[^`]*`)/g

export const go: Language = {
  scan(text) {
    // Imports come before every declaration, and are the only strings there.
    const [head = ''] = text.replace(COMMENT_OR_STRING, '$1').split(/^\s*(?:func|type|var|const)\b/m, 1)
    return [...head.matchAll(/["`]([^"`]+)["`]/g)].map(([, name]) => name!)
  },

  /** An import names a package, and so each of its files but the tests. */
  resolve(name, path, { files, read }) {
    for (const folder of foldersAround(path)) {
      const module = /^\s*module\s+"?([^\s"]+)/m.exec(read(posix.join(folder, 'go.mod')) ?? '')?.[1]
      if (!module) continue
      if (!`${name}/`.startsWith(`${module}/`)) return []
      const home = posix.join(folder, name.slice(module.length))
      return [...files].filter((file) => posix.dirname(file) === home && /(?<!_test)\.go$/.test(file))
    }
    return []
  },
}
