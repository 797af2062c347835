import type { ReactNode } from 'react'
import { ago } from '../library/ago.ts'

export const When = ({ at }: { at: string }): ReactNode => (
  <time className="quiet when" dateTime={at} title={new Date(at).toLocaleString()}>
    {ago(at)}
  </time>
)
