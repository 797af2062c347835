import type { ReactNode } from 'react'
import { Action } from '../view/action.tsx'
import type { ViewProps } from '../view/host.ts'
import { KindBlocks } from '../view/kind-blocks.tsx'
import { withTask } from './parse.ts'

export function View(props: ViewProps): ReactNode {
  const { content, host } = props
  const onCheck = (line: number, isDone: boolean): void =>
    host.change({ text: withTask(content.text, line, isDone) })
  return <KindBlocks {...props} extensions={host.canEdit ? { onCheck } : undefined} />
}

export function Actions({ content, host }: ViewProps): ReactNode {
  if (!host.canEdit || !/(```|~~~)\s*mermaid/i.test(content.text)) return null
  const name = `${content.title.replace(/\.\w+$/, '') || 'diagram'}.md`
  return (
    <Action
      label="Draw its diagrams"
      onClick={() => host.importFile(new File([content.text], name), 'mermaid')}
    />
  )
}
