import { Argument, Option } from 'commander'
import { connectGit } from '../git/drivers.ts'
import type { ConnectOptions } from '../hosts/connect.ts'
import { HOSTS } from '../hosts/hosts.ts'
import type { Definition } from './definition.ts'

export const connect: Definition<Omit<ConnectOptions, 'host'> & { host: ConnectOptions['host'] | 'git' }> = {
  name: 'connect',
  description:
    "Add the MCP server, the skills and a hook to the project's settings for an agent's app. `git` sets up merging and comparing boards.",
  arguments: [new Argument('<host>', 'The app, or git').choices([...Object.keys(HOSTS), 'git'])],
  options: [
    new Option('--dry-run', 'Show the changes, and make none'),
    new Option(
      '--use-token',
      'Have the app use DRAWROOM_TOKEN in place of OAuth; giving a token does so too',
    ),
    new Option('--force', 'Replace skills that differ from those of this version'),
  ],
  async run({ host, ...options }) {
    if (host === 'git') return connectGit(options)
    return (await import('../hosts/connect.ts')).connectHost({ ...options, host })
  },
}
