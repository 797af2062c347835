import type { CallToolResult, ReadResourceResult } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { appPage } from '../../cards/html/app-page.ts'
import { APPS } from '../../protocol/apps.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Toolkit, Tool } from './toolkit.ts'

/** The client capability that tells external servers that we can show MCP Apps. */

export const SHOWS_APPS = { extensions: { [APPS.extension]: { mimeTypes: [APPS.mimeType] } } }

const toolMeta = z.object({
  ui: z.object({ resourceUri: z.string().optional(), visibility: z.array(z.string()).optional() }).optional(),
  /** The older name of `ui.resourceUri`. */
  'ui/resourceUri': z.string().optional(),
})
const domains = z.array(z.string()).optional()
const resourceMeta = z.object({
  ui: z.object({
    csp: z.object({ connectDomains: domains, resourceDomains: domains, frameDomains: domains }),
  }),
})

export function appOf(meta: unknown): { app?: string; isForModel: boolean } {
  const { ui, 'ui/resourceUri': older } = toolMeta.safeParse(meta).data ?? {}
  return { app: ui?.resourceUri ?? older, isForModel: ui?.visibility?.includes('model') ?? true }
}

interface Shown {
  tool: NonNullable<Tool['outside']>
  input: object
  result: CallToolResult
  resource: ReadResourceResult
  /** Takes the server's token out. */
  redact(text: string): string
}

/** Puts an app on the board as an html card, and gives its id and the change. */
export async function drawApp(
  toolkit: Toolkit,
  { tool, input, result, resource, redact }: Shown,
  key: string,
): Promise<{ id: string; change: number }> {
  const page = resource.contents.find(({ mimeType }) => mimeType?.startsWith('text/html'))
  if (!page) throw new Problem('bad_input', 'it is not an HTML page.')
  const html = 'text' in page ? page.text : new TextDecoder().decode(Uint8Array.fromBase64(page.blob))
  const text = redact(
    appPage(html, resourceMeta.safeParse(page._meta).data?.ui.csp ?? {}, { arguments: input, result }),
  )
  if (text.length > LIMITS.cardLength)
    throw new Problem('too_large', `with its result it has over ${LIMITS.cardLength} characters.`)
  const id = `app-${fingerprint(key)}`
  const title = `${tool.server}: ${tool.tool}`
  const { clock } = await toolkit.call('draw', { shapes: [{ id, type: 'html', title, text }] }, key)
  return { id, change: clock }
}
