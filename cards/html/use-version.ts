import { useCallback } from 'react'
import { hashOf } from '../../protocol/uploads.ts'
import { useAsyncValue } from '../view/use-async-value.ts'

/** The hash that a page's permissions are kept under. A changed page has none until its own is ready. */
export function useVersion(text: string): string | undefined {
  const hashed = useAsyncValue(useCallback(async () => ({ text, version: await hashOf(text) }), [text]))
  return hashed?.text === text ? hashed.version : undefined
}
