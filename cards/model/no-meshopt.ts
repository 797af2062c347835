/** Stands in for three.js's decoder, which compiles wasm as it loads. Our pages allow none, and files that need it are refused. */
export const MeshoptDecoder = undefined
