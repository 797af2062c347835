import { useState } from 'react'

/** State kept in one URL parameter, so that it survives a reload. Other parameters stay, since an iframe needs `?embed`. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  const [value, setValue] = useState(new URLSearchParams(location.search).get(name) ?? '')
  function change(next: string): void {
    const url = new URL(location.href)
    if (next) url.searchParams.set(name, next)
    else url.searchParams.delete(name)
    history.replaceState(null, '', url)
    setValue(next)
  }
  return [value, change]
}
