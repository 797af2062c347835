/** Packs an external server's MCP App into an html card's text: the tool call, a content security policy, then the page. */

export interface AppCall {
  arguments: object
  result: object
}

/** What an app has declared that it loads from and calls. */
export type AppDomains = Partial<Record<'connectDomains' | 'resourceDomains' | 'frameDomains', string[]>>

const OPENING = '<script type="application/mcp-app+json">'
/** Anything else could end the directive, or the attribute that it is in. */
const DOMAIN = /^(https|wss):\/\/[\w*.-]+(:\d+)?\/?$/

export const isAppPage = (text: string): boolean => text.startsWith(OPENING)

/** The policy applies on top of the frame's own, so it can only restrict the app further. */
export function appPage(html: string, domains: AppDomains, call: AppCall): string {
  const sources = (list: keyof AppDomains): string =>
    domains[list]?.filter((each) => DOMAIN.test(each)).join(' ') ?? ''
  const policy = [
    `default-src 'unsafe-inline' 'unsafe-eval' data: blob: ${sources('resourceDomains')}`,
    `connect-src data: blob: ${sources('connectDomains')}`,
    `frame-src ${sources('frameDomains') || "'none'"}`,
  ].join('; ')
  const data = JSON.stringify(call).replaceAll('<', '\\u003c')
  return `${OPENING}${data}</script>\n<meta http-equiv="Content-Security-Policy" content="${policy}">\n${html}`
}
