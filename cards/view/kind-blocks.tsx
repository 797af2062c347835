import { type ReactNode, useCallback, useMemo } from 'react'
import { Blocks, type Extensions, ExtensionsContext } from './blocks-view.tsx'
import type { ViewProps } from './host.ts'
import { useAsyncValue } from './use-async-value.ts'

const PLAIN: Extensions = {}

export function KindBlocks({
  kind,
  content,
  setting,
  extensions = PLAIN,
}: Pick<ViewProps, 'kind' | 'content' | 'setting'> & { extensions?: Extensions }): ReactNode {
  const blocks = useAsyncValue(useCallback(() => kind.blocks(content, setting), [kind, content, setting]))
  const shown = useMemo(() => blocks && <Blocks blocks={blocks} isFlush={kind.isFlush} />, [blocks, kind])
  return <ExtensionsContext value={extensions}>{shown}</ExtensionsContext>
}
