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
