import { useState } from 'react'

/** State that lasts a reload, as one parameter of the address. The others stay, since a frame needs its `?embed`. */
export function useAddress(name: string): [string, (value: string) => void] {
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
