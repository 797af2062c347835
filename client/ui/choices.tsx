import type { ReactNode } from 'react'

interface Props<Choice> {
  label: string
  choices: Choice[]
  chosen: Choice
  onChoose(choice: Choice): void
}

/** A single choice among a few. It uses buttons, since tldraw turns its shortcuts off while a radio input has the focus. */
export function Choices<Choice extends string>({
  label,
  choices,
  chosen,
  onChoose,
}: Props<Choice>): ReactNode {
  return (
    <div className="choices" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice}
          className="button"
          aria-pressed={choice === chosen}
          onClick={() => onChoose(choice)}
        >
          {choice}
        </button>
      ))}
    </div>
  )
}
