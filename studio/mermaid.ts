import mermaid from 'mermaid'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { colorOf } from '../canvas/mermaid/styles.ts'
import { LIMITS } from '../protocol/limits.ts'

// "loose" only keeps Mermaid from rewriting labels for a page. They never reach one: they become rich text.
mermaid.initialize({
  startOnLoad: false,
  securityLevel: 'loose',
  maxEdges: LIMITS.batchShapes,
  logLevel: 'fatal',
})

/** A sequence's `box` asks the browser whether its first word is a colour. Each new editor replaces `window`. */
export function imitateBrowser(): void {
  const CSS = {
    supports: (_property: string, value: string) => value === 'transparent' || colorOf(value) !== undefined,
  }
  Object.assign(globalThis, { window: { ...(globalThis as { window?: object }).window, CSS } })
}

export const mermaidParser: MermaidParser = {
  detect(text) {
    try {
      return mermaid.detectType(text)
    } catch {
      return undefined
    }
  },
  async parse(text) {
    imitateBrowser()
    return (await mermaid.mermaidAPI.getDiagramFromText(text)).db
  },
}
