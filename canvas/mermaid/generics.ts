/**
 * Rewrites `Map~K, List~V~~` as `Map<K, List<V>>`. Mermaid pairs tildes from the outside in, which garbles a
 * type with several arguments. Here a tilde between two names opens, and any other closes. Returns undefined
 * if they do not balance.
 */
export function withGenerics(text: string): string | undefined {
  let depth = 0
  const marked = text.replace(/(?<=[\p{L}\p{N}_])~(?=[\p{L}\p{N}_?'&(])|(~)/gu, (tilde, closing?: string) => {
    if (closing && depth === 0) return tilde
    depth += closing ? -1 : 1
    return closing ? '>' : '<'
  })
  return depth === 0 ? marked : undefined
}
