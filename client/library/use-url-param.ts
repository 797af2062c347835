import { pushEntry, useEntry } from '../remembered.ts'
import { urlParam, urlWith } from '../url-param.ts'

/** State kept in one URL parameter, so that it survives a reload, and Back returns to the one before. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  useEntry()
  const read = (): string => urlParam(name) ?? ''
  return [read(), (next) => void (next !== read() && pushEntry(urlWith(name, next)))]
}
