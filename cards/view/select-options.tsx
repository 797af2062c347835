import type { ReactNode } from 'react'

/** The options of a `<select>`, each as its value and its label. */
export const SelectOptions = ({
  of,
}: {
  of: (string | [value: string | number, label: string])[]
}): ReactNode =>
  of.map((option) => {
    const [value, label] = typeof option === 'string' ? [option, option] : option
    return (
      <option key={value} value={value}>
        {label}
      </option>
    )
  })
