import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..')

export const fromRoot = (...parts: string[]): string => join(ROOT, ...parts)
