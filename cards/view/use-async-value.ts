import { useEffect, useMemo, useState } from 'react'

type Outcome<Value> = { value: Value } | { error: unknown }

/**
 * The result of possibly async work. It returns the previous result until the next is ready, and throws a
 * failure for the card to show. `make` must be memoised.
 */
export function useAsyncValue<Value>(make: () => Value | Promise<Value>): Value | undefined {
  const making = useMemo(() => make(), [make])
  const [settled, setSettled] = useState<Outcome<Value>>()
  useEffect(() => {
    if (!(making instanceof Promise)) return undefined
    let isWanted = true
    making.then(
      (value: Value) => isWanted && setSettled({ value }),
      (error: unknown) => isWanted && setSettled({ error }),
    )
    return () => void (isWanted = false)
  }, [making])
  if (!(making instanceof Promise)) return making
  if (settled && 'error' in settled) throw settled.error
  return settled?.value
}
