import { memo, type ReactNode } from 'react'
import { messageBlocks } from '../../cards/markdown/parse.ts'
import { Blocks } from '../../cards/view/blocks-view.tsx'

export const Formatted = memo(({ text }: { text: string }): ReactNode => (
  <div className="prose">
    <Blocks blocks={messageBlocks(text)} />
  </div>
))
