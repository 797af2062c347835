import { readFileSync } from 'node:fs'
import type { Command, Option } from 'commander'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { EXIT } from '../../cli/failure.ts'
import { createProgram } from '../../cli/program.ts'
import { fromRoot } from '../../scripts/paths.ts'

const PAGE = fromRoot('docs/command.md')
const MARKER = '<!-- The rest is generated from cli/: npx vitest run test/cli/reference.test.ts --update -->'

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '-'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')

const rowOf = ({ flags, description, envVar }: Option) => [
  `\`${flags}\``,
  [description, envVar && `Or \`${envVar}\``].filter(Boolean).join('. '),
]

function commandRowOf(command: Command) {
  const inputs = command.registeredArguments.map((argument) =>
    argument.required ? `<${argument.name()}>` : `[${argument.name()}]`,
  )
  return [
    `\`${[command.name(), ...inputs].join(' ')}\``,
    command.description(),
    command.options.map(({ long }) => `\`${long}\``).join(', '),
  ]
}

test("docs/command.md ends with the command's own definition", async () => {
  const program = createProgram()
  const [written] = readFileSync(PAGE, 'utf8').split(MARKER)
  const page = [
    written + MARKER,
    '## Commands',
    '`drawroom help COMMAND` explains each argument and option, with its default.',
    table(['Command', 'Purpose', 'Options'], program.commands.map(commandRowOf)),
    '## Options of every command',
    table(['Option', 'Meaning'], program.options.map(rowOf)),
    '## Exit codes',
    table(
      ['Code', 'Meaning'],
      [['0', 'It worked'], ...Object.values(EXIT).map(({ code, meaning }) => [String(code), meaning])],
    ),
  ]
  await expect(
    await format(page.join('\n\n'), { ...(await resolveConfig(PAGE)), filepath: PAGE }),
  ).toMatchFileSnapshot(PAGE)
})
