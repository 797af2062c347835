import type { ReactNode } from 'react'

/** The options of a `<select>`, each as its value and its label. */
export const SelectOptions = ({ of }: { of: [value: string | number, label: string][] }): ReactNode =>
  of.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))
