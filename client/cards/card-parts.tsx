import type { ReactNode } from 'react'
import { type CardShape, kindNameOf, labelOf } from '../../cards/record.ts'

/** The errors of Chromium, Firefox, Safari and Vite for a failed dynamic import. Only a reload retries one. */
const NOT_FETCHED = /dynamically imported module|^Importing a module script|^Unable to preload/
const RELOAD = 'The server was away or has been updated. Reload the page once it is back.'

export const CardError = ({ error }: { error: unknown }): ReactNode => (
  <div className="card-padded card-fault" role="alert">
    <strong>This card cannot be shown</strong>
    {error instanceof Error && (NOT_FETCHED.test(error.message) ? RELOAD : error.message.slice(0, 400))}
  </div>
)

export const CardHeader = ({ shape, children }: { shape: CardShape; children?: ReactNode }): ReactNode => (
  <div className="card-header">
    <span className="card-title" dir="auto">
      {labelOf(shape)}
    </span>
    {children ?? <span className="card-kind">{kindNameOf(shape)}</span>}
  </div>
)
