import { type ReactNode, useCallback, useMemo } from 'react'
import { checked } from '../../protocol/client.ts'
import { hashOf } from '../../protocol/uploads.ts'
import { clip } from '../../protocol/wording.ts'
import { Sandbox } from '../html/view.tsx'
import type { ViewProps } from '../view/host.ts'
import { useAsyncValue } from '../view/use-async-value.ts'
import { compile } from './compile.ts'
import { pageOf } from './page.ts'
import { tablesOf } from './tables.ts'

export { Actions } from '../html/view.tsx'

const readFile = async (path: string): Promise<string> => (await checked(await fetch(path))).text()

export function View(props: ViewProps): ReactNode {
  const { shape, content, setting, host } = props
  const { text } = content
  const tables = useMemo(() => setting.tables && tablesOf(setting.tables), [setting.tables])
  const page = useAsyncValue(
    useCallback(async () => ({ text, html: await pageOf(compile(text), readFile) }), [text]),
  )

  async function report(message: string): Promise<void> {
    if (host.canEdit)
      await host.call('reportCardError', {
        id: shape.id,
        version: await hashOf(text),
        message: clip(message, 1000),
      })
  }
  return (
    page?.text === text && (
      <Sandbox
        {...props}
        html={page.html}
        tables={tables}
        onError={(message) => void report(message).catch(() => {})}
      />
    )
  )
}
