import './file.css'
import { lazy, type ReactNode, useState } from 'react'
import { pathOf } from '../../protocol/client.ts'
import { Action } from '../view/action.tsx'
import type { ViewProps } from '../view/host.ts'
import { KindBlocks } from '../view/kind-blocks.tsx'
import { pagesOf } from './card.ts'

const PdfView = lazy(() => import('./pdf-view.tsx'))

export function View(props: ViewProps): ReactNode {
  const { shape, content, host } = props
  if (pagesOf(content.options)) return <PdfView key={shape.props.file} {...props} />
  return (
    <>
      <KindBlocks {...props} />
      <a
        className="card-control card-download button outlined"
        download
        href={pathOf('downloadCard', { board: host.board, id: shape.id })}
      >
        Download
      </a>
    </>
  )
}

export function Actions({ shape, host }: ViewProps): ReactNode {
  const [isAsked, setIsAsked] = useState(false)
  async function ask(): Promise<void> {
    setIsAsked(true)
    setIsAsked(await host.attempt('No agent was asked', () => host.call('requestImport', { id: shape.id })))
  }
  return (
    host.canDirect && (
      <Action label={isAsked ? 'Asked' : 'Ask an agent to import'} disabled={isAsked} onClick={ask} />
    )
  )
}
