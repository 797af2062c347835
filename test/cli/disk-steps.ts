import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const CALLS = [
  'lstatSync',
  'readFileSync',
  'writeFileSync',
  'renameSync',
  'linkSync',
  'rmSync',
  'mkdtempSync',
]

/**
 * Runs `work`, and `intrude` just before its nth call that touches a path under `folder`. The calls themselves are
 * the real ones. Gives whether `work` got that far.
 */
export async function withIntrusion(folder: string, nth: number, intrude: () => void, work: () => unknown) {
  const real = Object.fromEntries(CALLS.map((name) => [name, fs[name]]))
  let steps = 0
  let isInside = false
  for (const name of CALLS) {
    fs[name] = (path, ...rest) => {
      if (isInside || !String(path).startsWith(folder)) return real[name](path, ...rest)
      isInside = true
      try {
        if (steps++ === nth) intrude()
        return real[name](path, ...rest)
      } finally {
        isInside = false
      }
    }
  }
  syncBuiltinESMExports()
  try {
    await work()
  } finally {
    Object.assign(fs, real)
    syncBuiltinESMExports()
  }
  return steps > nth
}
