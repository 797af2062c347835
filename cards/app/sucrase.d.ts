// The package's types are for its CommonJS build. The meter in compile.ts needs the parser of the same build that runs.
declare module 'sucrase/dist/esm/index.js' {
  export * from 'sucrase'
}
declare module 'sucrase/dist/esm/parser/tokenizer/state.js' {
  export default class State {
    pos: number
    restoreFromSnapshot(snapshot: { pos: number }): void
  }
}
