import mermaid from 'mermaid'
import type { MermaidParser } from '../canvas/mermaid/convert.ts'
import { LIMITS } from '../protocol/limits.ts'

/** Restores Mermaid's global configuration, which rendering a diagram changes. */
export function configureForParsing(): void {
  // "loose" only keeps Mermaid from rewriting labels for a page. They never reach one: they become rich text.
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'loose',
    maxEdges: LIMITS.batchShapes,
    logLevel: 'fatal',
  })
}

configureForParsing()

export const mermaidParser: MermaidParser = {
  detect(text) {
    try {
      return mermaid.detectType(text)
    } catch {
      return undefined
    }
  },
  async parse(text) {
    // The last card's own config is still in force.
    mermaid.mermaidAPI.reset()
    return (await mermaid.mermaidAPI.getDiagramFromText(text)).db
  },
}
