import type { ReactNode } from 'react'
import { reasonOf } from '../api.ts'

interface Props {
  id: string
  title: string
  /** Of the query that fills it. */
  error?: Error | null
  children: ReactNode
}

export const Section = ({ id, title, error, children }: Props): ReactNode => (
  <section className="plate settings-section" aria-labelledby={id} tabIndex={-1}>
    <h2 id={id}>{title}</h2>
    {error && <p role="alert">{reasonOf(error)}</p>}
    {children}
  </section>
)
