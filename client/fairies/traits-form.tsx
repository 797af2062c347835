import { type ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import { ABILITIES, type Fairy, HATS } from '../../protocol/operations/fairies.ts'
import { useDraft } from '../panel/use-draft.ts'
import { Figure } from './figure.tsx'

export type Traits = Pick<Fairy, 'name' | 'personality' | 'abilities'> & Partial<Pick<Fairy, 'hat'>>

const CAN: Record<Fairy['abilities'][number], string> = {
  scene: 'Read',
  look: 'See pictures',
  draw: 'Draw',
  exec: 'Run scripts',
  say: 'Send messages',
  ask: 'Ask people',
  tasks: 'Keep tasks',
  history: 'Undo',
  help: 'Look up help',
  servers: 'Use outside tools',
}

interface Props {
  /** The fairy to change. With none, it is a new one. */
  fairy?: Fairy
  onSubmit(traits: Traits): Promise<void>
  children: ReactNode
}

export function TraitsForm({ fairy, onSubmit, children }: Props): ReactNode {
  const [traits, setTraits] = useDraft<Traits>(
    `fairy ${fairy?.id}`,
    fairy ?? { name: '', personality: '', abilities: [...ABILITIES] },
  )
  const { name, personality, abilities, hat } = traits
  const set = (change: Partial<Traits>): void => setTraits({ ...traits, ...change })
  return (
    <form
      className="form panel-form"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit({ name, personality, abilities, hat }).then(
          () => setTraits(undefined),
          () => {},
        )
      }}
    >
      {!fairy && (
        <label>
          Name
          <input
            value={name}
            maxLength={LIMITS.nameLength}
            placeholder="Leave it empty to be given one"
            onChange={({ target }) => set({ name: target.value })}
          />
        </label>
      )}
      <label>
        Personality
        <textarea
          value={personality}
          maxLength={LIMITS.personalityLength}
          placeholder="Terse. Prefers sequence diagrams."
          onChange={({ target }) => set({ personality: target.value })}
        />
      </label>
      <div className="panel-line" role="group" aria-label="Hat">
        <span className="quiet">Hat</span>
        {HATS.map((each) => (
          <button
            key={each}
            type="button"
            className="button fairy-choice"
            aria-label={each}
            aria-pressed={each === hat}
            onClick={() => set({ hat: each })}
          >
            <Figure fairy={{ name, hat: each }} mood="idle" />
          </button>
        ))}
      </div>
      <fieldset className="fairy-abilities">
        <legend className="quiet">It can</legend>
        {ABILITIES.map((ability) => (
          <label key={ability} className="check">
            <input
              type="checkbox"
              checked={abilities.includes(ability)}
              onChange={({ target }) =>
                set({
                  abilities: ABILITIES.filter((each) =>
                    each === ability ? target.checked : abilities.includes(each),
                  ),
                })
              }
            />
            {CAN[ability]}
          </label>
        ))}
      </fieldset>
      <div className="panel-line fairy-actions">{children}</div>
    </form>
  )
}
