import './form-page.css'
import type { ReactNode } from 'react'
import logo from '../ui/logo.svg'
import { Screen } from '../ui/screen.tsx'

/** A page with a single centred form, such as sign-in or consent. */
export function FormPage({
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
        <div className="form-page">
          <img src={logo} alt="" width={36} height={36} />
          <h1>{title}</h1>
          <p>{detail}</p>
          {children}
        </div>
      </main>
    </Screen>
  )
}
