import { useMemo, type ReactNode } from 'react'
import { diagramNameOf, sourceFormatOf, unreadFormatOf } from '../../protocol/file-formats.ts'
import { Actions as AskToImport } from '../file/view.tsx'
import { Action } from '../view/action.tsx'
import type { ViewProps } from '../view/host.ts'

export { CommentableLines as View } from '../view/line-comments.tsx'

export function Actions(props: ViewProps): ReactNode {
  const { content, host } = props
  const name = String(content.options.follows || content.title)
  const canBeDrawn = useMemo(() => sourceFormatOf(name, content.text) !== undefined, [name, content.text])
  if (unreadFormatOf(name)) return <AskToImport {...props} />
  return (
    canBeDrawn &&
    host.canEdit && (
      <Action
        label="Draw it"
        onClick={() =>
          host.importFile(new File([content.text], name || 'diagram'), 'diagram', name && diagramNameOf(name))
        }
      />
    )
  )
}
