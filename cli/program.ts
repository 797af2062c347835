import { Command } from 'commander'
import { VERSION } from '../protocol/version.ts'
import { backup } from './commands/backup.ts'
import { call } from './commands/call.ts'
import { check } from './commands/check.ts'
import { copilotPanel } from './commands/copilot-panel.ts'
import { diff, gitDiff } from './commands/diff.ts'
import { merge } from './commands/merge.ts'
import { where } from './commands/where.ts'
import { connect } from './commands/connect.ts'
import type { Definition } from './commands/definition.ts'
import { draw } from './commands/draw.ts'
import { exportBoard } from './commands/export.ts'
import { follow } from './commands/follow.ts'
import { hook } from './commands/hook.ts'
import { importFile } from './commands/import.ts'
import { ls } from './commands/ls.ts'
import { open } from './commands/open.ts'
import { prompt } from './commands/prompt.ts'
import { pump } from './commands/pump.ts'
import { record } from './commands/record.ts'
import { restore } from './commands/restore.ts'
import { scene } from './commands/scene.ts'
import { serve } from './commands/serve.ts'
import { status } from './commands/status.ts'
import { stop } from './commands/stop.ts'
import { doctor } from './commands/doctor.ts'
import { mcp } from './commands/mcp.ts'
import { save } from './commands/save.ts'
import { versions } from './commands/versions.ts'
import { watch } from './commands/watch.ts'
import { commonOptions } from './options.ts'
import { plain } from './terminal.ts'

const COMMANDS: Definition<never>[] = [
  ...[connect, serve, open, status, stop],
  ...[ls, draw, prompt, scene, importFile, follow, exportBoard, record, call, watch, pump],
  ...[diff, merge, where, check, gitDiff],
  ...[save, versions, backup, restore, mcp, hook, copilotPanel, doctor],
]

export function createProgram(): Command {
  const program = new Command('drawroom')
    .description('A tldraw canvas that people and AI agents share.')
    .version(VERSION, '-V, --version', 'Print the version')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(plain(text)) })
    .showHelpAfterError(
      '`drawroom --help` lists the commands, and `drawroom help COMMAND` the options of one.',
    )
    .exitOverride()
  for (const option of commonOptions()) program.addOption(option)

  for (const definition of COMMANDS) {
    const command = program.command(definition.name).description(definition.description)
    for (const argument of definition.arguments ?? []) command.addArgument(argument)
    for (const option of definition.options ?? []) command.addOption(option)
    command.action(() => {
      const options = command.optsWithGlobals()
      for (const [i, value] of command.processedArgs.entries())
        if (value !== undefined) options[command.registeredArguments[i]!.name()] = value
      return definition.run(options as never)
    })
  }
  return program
}
