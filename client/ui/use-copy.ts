import { useEffect, useState } from 'react'
import { useToasts } from 'tldraw'

const CONFIRMATION = 2000

export function useCopy(text: string): { copy(): void; isCopied: boolean } {
  const { addToast } = useToasts()
  const [copied, setCopied] = useState<string>()
  useEffect(() => {
    if (copied === undefined) return
    const timer = setTimeout(() => setCopied(undefined), CONFIRMATION)
    return () => clearTimeout(timer)
  }, [copied])

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setCopied(text)
    } catch {
      addToast({
        severity: 'warning',
        title: 'The browser would not copy this',
        description: text,
        keepOpen: true,
      })
    }
  }
  return { copy: () => void copy(), isCopied: copied === text }
}
