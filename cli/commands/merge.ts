import { Argument, Option } from 'commander'
import type { MergeOptions } from '../merge/run-merge.ts'
import type { Definition } from './definition.ts'

export const merge: Definition<MergeOptions> = {
  name: 'merge',
  description:
    "Merge BASE OURS THEIRS into OURS, as git's driver. With only a side, settle the conflicts that are marked in boards.",
  arguments: [
    new Argument('[files...]', 'BASE OURS THEIRS; or the files to settle, by default all in boards/'),
  ],
  options: [
    new Option('--ours', 'Settle each conflict with our version').conflicts('theirs'),
    new Option('--theirs', 'Settle each conflict with their version'),
  ],
  run: async (options) => (await import('../merge/run-merge.ts')).runMerge(options),
}
