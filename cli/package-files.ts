import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A path in this package, whether the code runs from its source or from the bundle. */
export const fromPackage = (...parts: string[]): string =>
  join(fileURLToPath(import.meta.resolve('drawroom/package.json')), '..', ...parts)
