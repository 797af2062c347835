import './form-page.css'
import type { ReactNode } from 'react'
import { Centred } from '../board/states.tsx'
import logo from '../ui/logo.svg'

interface Props {
  title: string
  detail: ReactNode
  children: ReactNode
}

/** A page with a single centred form, such as sign-in or consent. */
export function FormPage({ title, detail, children }: Props): ReactNode {
  return (
    <Centred>
      <div className="form-page">
        <img src={logo} alt="" width={36} height={36} />
        <h1>{title}</h1>
        <p>{detail}</p>
        {children}
      </div>
    </Centred>
  )
}
