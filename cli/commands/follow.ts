import { Argument, Option } from 'commander'
import type { FollowOptions } from '../follow/run.ts'
import type { Definition } from './definition.ts'

export const follow: Definition<FollowOptions> = {
  name: 'follow',
  description: 'Keep a card for each file, and an arrow for each import between them, until Ctrl-C.',
  arguments: [new Argument('<paths...>', 'Files and folders')],
  options: [
    new Option('--card <id>', 'Point this card at the file; it keeps its arrows and pins'),
    new Option('--kind <kind>', 'Also draw SQL, Compose and Kubernetes files').choices(['diagram']),
    new Option('--once', 'Bring the cards up to date, and exit'),
  ],
  run: async (options) => (await import('../follow/run.ts')).runFollow(options),
}
