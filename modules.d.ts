// What scripts/bundle.ts makes of files that are not code.

declare module '*.wasm' {
  const module: WebAssembly.Module
  export default module
}

declare module '*.sql' {
  const text: string
  export default text
}

declare module '*.txt' {
  const text: string
  export default text
}

declare module 'elkjs/lib/elk-worker.min.js' {
  export const Worker: new () => never
}

declare module 'generated/editor-api.json' {
  // oxlint-disable-next-line consistent-type-imports -- an ambient module cannot import by a relative path
  const entries: import('./protocol/editor-api.ts').ApiEntry[]
  export default entries
}

declare module 'tldraw-primitives/*' {
  export { Box, Mat, Vec } from 'tldraw'
}

declare module '*.md' {
  const text: string
  export default text
}

declare module 'html-encoding-sniffer' {
  export default function sniff(
    bytes: Uint8Array,
    options: { transportLayerEncodingLabel?: string; defaultEncoding?: string },
  ): string
}

// Its published types would bring a browser's globals into the Workers'.
declare module 'turndown' {
  export default class Turndown {
    constructor(options: Record<string, string>)
    addRule(name: string, rule: { filter: string; replacement(): string }): this
    turndown(node: object): string
  }
}
