import { type ReactNode, useState } from 'react'
import { useValue } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { useServer } from '../access/server-context.ts'
import { Field } from '../ui/form.tsx'
import { hasChosenName, personName, updatePreferences } from './preferences.ts'

/** Asks a guest for a name, without keeping them from the board. */
export function NamePrompt(): ReactNode {
  const { role } = useServer()
  const isNamed = useValue('is named', hasChosenName, [])
  const [isDismissed, setDismissed] = useState(false)
  if (role || isNamed || isDismissed) return null
  return (
    <form
      className="form name-prompt"
      action={(data) => {
        // Blur the field, since `useNameChange` applies a name only then.
        ;(document.activeElement as HTMLElement).blur()
        updatePreferences({ name: String(data.get('name')).trim() || personName() })
      }}
    >
      <Field
        label="Your name, as others see it"
        name="name"
        required
        maxLength={LIMITS.nameLength}
        placeholder={personName()}
        autoComplete="name"
      />
      <div className="form-row">
        <button className="button primary">Save</button>
        <button type="button" className="button outlined" onClick={() => setDismissed(true)}>
          Not now
        </button>
      </div>
    </form>
  )
}
