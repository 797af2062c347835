import type { AppCall } from './app-page.ts'

interface FromApp {
  id?: string | number
  method?: string
  params?: { protocolVersion?: string; url?: string; content?: { text?: string }[] }
}

/**
 * Acts as the host of an MCP App from inside the card's sandbox, so it has no more rights than the app. Like
 * `inFrame`, it is sent there as source text and must not refer to anything outside itself.
 */
export function hostApp(): void {
  // An app posts to `parent`, and accepts only messages from that source, which has to be a window or a port.
  const source = new MessageChannel().port1
  const tell = (message: object): void =>
    void setTimeout(() =>
      dispatchEvent(new MessageEvent('message', { source, data: { jsonrpc: '2.0', ...message } })),
    )

  async function answer({ method, params = {} }: FromApp): Promise<object> {
    if (method === 'ui/initialize')
      return {
        protocolVersion: params.protocolVersion,
        hostInfo: { name: 'Drawroom', version: '1' },
        hostCapabilities: { openLinks: {}, message: { text: {} } },
        // An app always has a white background, in its frame and in its screenshot.
        hostContext: {
          theme: 'light',
          displayMode: 'inline',
          availableDisplayModes: ['inline'],
          platform: 'web',
        },
      }
    if (method === 'ui/notifications/initialized') {
      const call = JSON.parse(
        document.querySelector('[type="application/mcp-app+json"]')!.textContent,
      ) as AppCall
      tell({ method: 'ui/notifications/tool-input', params: { arguments: call.arguments } })
      tell({ method: 'ui/notifications/tool-result', params: call.result })
    } else if (method === 'ui/open-link') {
      const link = Object.assign(document.createElement('a'), { href: params.url })
      document.body.appendChild(link).click()
      link.remove()
    } else if (method === 'ui/message') {
      const { drawroom } = window as unknown as { drawroom: { message(text: string): Promise<string> } }
      await drawroom.message((params.content ?? []).map(({ text }) => text ?? '').join('\n'))
    } else if (method === 'ui/request-display-mode') return { mode: 'inline' }
    else if (method !== 'ping') throw new Error(`An app on a board cannot use ${method}.`)
    return {}
  }

  source.postMessage = (message: FromApp): void => {
    const { id } = message
    answer(message).then(
      (result) => id !== undefined && tell({ id, result }),
      (error: Error) => id !== undefined && tell({ id, error: { code: -32601, message: error.message } }),
    )
  }
  Object.assign(window, { parent: source })
}
