import { type Actor, FIRST_OWNER } from '../../../protocol/actor.ts'
import { BUILT_IN_COMMANDS } from '../../../protocol/commands.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { Command } from '../../../protocol/operations/commands.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import type { CatalogCaller } from './items.ts'

export function listCommands(sql: Sql): Output<'listCommands'> {
  const builtIn = Object.entries(BUILT_IN_COMMANDS).map(([name, text]) => ({ name, text }))
  const added = sql.all<Required<Command>>('SELECT name, text, by FROM commands ORDER BY name')
  return { commands: [...new Map([...builtIn, ...added].map((command) => [command.name, command])).values()] }
}

export const textOfCommand = (sql: Sql, name: string): string | undefined =>
  listCommands(sql).commands.find((command) => command.name === name)?.text

/** People give a command to their own agents by its name, so nobody but an owner may change what another's says. */
function refuseOthers(sql: Sql, name: string, { member, role }: Actor): void {
  const added = sql.first<{ by: string; member: string | null }>(
    'SELECT by, member FROM commands WHERE name = ?',
    name,
  )
  const isOthers = added ? (added.member ?? FIRST_OWNER) !== member : Object.hasOwn(BUILT_IN_COMMANDS, name)
  if (member && role !== 'owner' && isOthers)
    throw new Problem(
      'forbidden',
      `Only ${added ? `${quote(added.by)} or ` : ''}an owner may change /${name}. Choose another name.`,
    )
}

export function setCommand(sql: Sql, { name, text }: Input<'setCommand'>, { actor }: CatalogCaller): Command {
  refuseOthers(sql, name, actor)
  sql.replace('commands', { name, text, by: actor.name, member: actor.member })
  if (sql.value<number>('SELECT count(*) FROM commands') > LIMITS.commands)
    throw new Problem('too_large', `A library has ${LIMITS.commands} commands at most. Remove one.`)
  return { name, text, by: actor.name }
}

export function removeCommand(
  sql: Sql,
  { name }: Input<'removeCommand'>,
  { actor }: CatalogCaller,
): Output<'removeCommand'> {
  refuseOthers(sql, name, actor)
  if (sql.writes('DELETE FROM commands WHERE name = ?', name)) return { removed: name }
  throw new Problem(
    'not_found',
    Object.hasOwn(BUILT_IN_COMMANDS, name)
      ? 'that command is built in, and can only be changed.'
      : 'no command has it.',
    'name',
  )
}
