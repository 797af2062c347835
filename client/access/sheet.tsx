import './sheet.css'
import type { ReactNode } from 'react'
import logo from '../ui/logo.svg'
import { Screen } from '../ui/screen.tsx'

/** A page that asks one thing. */
export function Sheet({
  title,
  detail,
  children,
}: {
  title: string
  detail: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <Screen>
      <main className="centred">
        <div className="sheet">
          <img src={logo} alt="" width={36} height={36} />
          <h1>{title}</h1>
          <p>{detail}</p>
          {children}
        </div>
      </main>
    </Screen>
  )
}
