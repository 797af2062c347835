import { Argument, Option } from 'commander'
import type { ConnectOptions } from '../hosts/connect.ts'
import { HOSTS } from '../hosts/hosts.ts'
import type { Definition } from './definition.ts'

export const connect: Definition<ConnectOptions> = {
  name: 'connect',
  description: "Add the MCP server, the skills and a hook to the project's settings for an agent's app.",
  arguments: [new Argument('<host>', 'The app').choices(Object.keys(HOSTS))],
  options: [
    new Option('--dry-run', 'Show the changes, and make none'),
    new Option(
      '--use-token',
      'Have the app use DRAWROOM_TOKEN in place of OAuth; giving a token does so too',
    ),
    new Option('--force', 'Replace skills that differ from those of this version'),
  ],
  run: async (options) => (await import('../hosts/connect.ts')).connectHost(options),
}
