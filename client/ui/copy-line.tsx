import type { ReactNode } from 'react'
import { Icon } from './icon.tsx'
import { useCopy } from './use-copy.ts'

export function CopyLine({ text, what }: { text: string; what: string }): ReactNode {
  const { copy, isCopied } = useCopy(text)
  return (
    <div className="copy-line">
      <code>{text}</code>
      <button className="button" onClick={copy} aria-label={`${isCopied ? 'Copied' : 'Copy'} ${what}`}>
        <Icon name={isCopied ? 'check' : 'clipboard-copy'} />
        {isCopied ? 'Copied' : 'Copy'}
      </button>
    </div>
  )
}
