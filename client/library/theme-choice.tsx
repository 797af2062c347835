import type { ReactNode } from 'react'
import { getUserPreferences, useValue } from 'tldraw'
import { updatePreferences } from '../person/preferences.ts'
import { Choices } from '../ui/choices.tsx'

const SCHEMES = { Light: 'light', Dark: 'dark', System: 'system' } as const
const NAMES = Object.keys(SCHEMES) as (keyof typeof SCHEMES)[]

/** Sets the same preference as the canvas's menu does. */
export function ThemeChoice(): ReactNode {
  const scheme = useValue('scheme', () => getUserPreferences().colorScheme, [])
  return (
    <Choices
      label="Theme"
      choices={NAMES}
      chosen={NAMES.find((name) => SCHEMES[name] === scheme) ?? 'System'}
      onChoose={(name) => updatePreferences({ colorScheme: SCHEMES[name] })}
    />
  )
}
