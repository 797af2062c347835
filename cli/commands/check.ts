import { Option } from 'commander'
import type { Definition } from './definition.ts'

export const check: Definition<{ fix?: boolean }> = {
  name: 'check',
  description:
    'Exit with 1 if a board has drifted from the project: a broken link, a stale card or picture, or a merge conflict.',
  options: [new Option('--fix', 'Follow renames and moved lines, and bring cards and pictures up to date')],
  run: async (options) => (await import('../sources/run-check.ts')).runCheck(options),
}
