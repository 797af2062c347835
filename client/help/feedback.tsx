import './help.css'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import manifest from '../../package.json' with { type: 'json' }
import type { Health } from '../../protocol/health.ts'
import { VERSION } from '../../protocol/version.ts'
import { fetchJson } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { useCopy } from '../ui/use-copy.ts'
import { isEmbedded } from '../ui/pane.ts'
import { theme } from '../ui/theme.ts'

/** The feedback text. It must contain nothing about a board, a person or the server's address. */
const reportOf = (server: Health | undefined, transport: string): string =>
  [
    'What happened:\n\nWhat I expected:\n',
    `Drawroom: page ${VERSION}, server ${server ? `${server.version} in ${server.mode} mode` : 'not answering'}`,
    `tldraw: ${manifest.devDependencies.tldraw}`,
    `Sync: ${transport}`,
    `Window: ${innerWidth}×${innerHeight} at ${devicePixelRatio}x, ${theme.get()}${isEmbedded ? ', embedded' : ''}`,
    `Browser: ${navigator.userAgent}`,
  ].join('\n')

export function Feedback({ transport }: { transport: string }): ReactNode {
  const health = useQuery({ queryKey: ['health'], queryFn: () => fetchJson<Health>('GET', '/health') })
  const report = reportOf(health.data, transport)
  const { copy, isCopied } = useCopy(report)
  return (
    <Dialog title="Feedback">
      <p>Paste this into your report. It has nothing from any board, and nothing is sent from here.</p>
      <pre className="feedback-report">{report}</pre>
      <button className="button primary" disabled={health.isPending} onClick={copy}>
        {isCopied ? 'Copied' : 'Copy the report'}
      </button>
    </Dialog>
  )
}
