import { Argument, Option } from 'commander'
import type { DiffOptions } from '../merge/run-diff.ts'
import type { Definition } from './definition.ts'

export const diff: Definition<DiffOptions> = {
  name: 'diff',
  description: 'Say how the boards have changed, between the sides that `git diff` would choose.',
  arguments: [new Argument('[revisions...]', 'None, one, two, or a range such as main...HEAD')],
  options: [
    new Option('-o, --output <file>', 'Also write a PNG or an SVG of the change, one for each board'),
    new Option('--staged', 'Compare what is staged'),
  ],
  run: async (options) => (await import('../merge/run-diff.ts')).runDiff(options),
}

export const gitDiff: Definition<{ words: string[]; list?: boolean }> = {
  name: 'git-diff',
  description: 'Describe a change to a .tldr file. `connect git` has git run this.',
  arguments: [new Argument('<words...>', 'What git gives a diff driver')],
  options: [new Option('--list', 'List what one file holds, for `git log` and `git show`')],
  run: async (options) => (await import('../merge/run-diff.ts')).runDiffDriver(options),
}
