import { useState } from 'react'
import { setUrlParam, urlParam } from '../url-param.ts'

/** State kept in one URL parameter, so that it survives a reload. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  const [value, setValue] = useState(urlParam(name) ?? '')
  function change(next: string): void {
    setUrlParam(name, next)
    setValue(next)
  }
  return [value, change]
}
