import type { ReactNode } from 'react'
import { useValue } from 'tldraw'
import { chooseTheme, chosenTheme, THEME_CHOICES } from '../ui/theme.ts'

export function ThemeChoice(): ReactNode {
  return (
    <select
      className="theme-choice"
      aria-label="Theme"
      title="Theme"
      value={useValue(chosenTheme)}
      onChange={({ target }) => chooseTheme(THEME_CHOICES[target.selectedIndex]!.choice)}
    >
      {THEME_CHOICES.map(({ choice, label }) => (
        <option key={choice} value={choice}>
          {label}
        </option>
      ))}
    </select>
  )
}
