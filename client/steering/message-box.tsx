import type { ReactNode } from 'react'
import { commandIn } from '../../protocol/commands.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Command } from '../../protocol/operations/commands.ts'
import { CompletingField, type Offer } from '../ui/completing-field.tsx'

interface Props {
  to: string
  text: string
  onChange(text: string): void
  onSend(): void
  /** Those that `/` offers. */
  commands?: Command[]
}

/** A whole name offers nothing, so that Enter sends it. */
const offersAmong = (commands: Command[], typed: string): Offer[] =>
  commands.some(({ name }) => name === typed)
    ? []
    : commands.flatMap(({ name, text }) => (name.startsWith(typed) ? { name, detail: text } : []))

export function MessageBox({ to, commands = [], ...field }: Props): ReactNode {
  const command = commands.find(({ name }) => name === commandIn(field.text)?.name)
  return (
    <>
      <CompletingField
        {...field}
        aria-label="Message"
        placeholder={`Tell ${to} what to do${commands.length > 0 ? ', or type /' : ''}…`}
        maxLength={LIMITS.messageLength}
        pattern={/^\/([\w-]*)$/}
        offersFor={(typed) => offersAmong(commands, typed.toLowerCase())}
        offersAre="Commands"
      />
      {command && (
        <p className="quiet command-text" tabIndex={0}>
          {command.by && `By ${command.by}: `}
          {command.text}
        </p>
      )}
    </>
  )
}
