import { LIMITS } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote } from '../../../protocol/wording.ts'
import { unreadable } from '../foreign-drawing.ts'

/** Graphviz's DOT language. The parsers on npm refuse parts of it, such as `a, b -> c` and joined strings. */

export type Attributes = Record<string, string | undefined>
/** Marks the start of a value that is HTML. */
export const HTML = '\0'

export interface Scope {
  name: string
  parent?: Scope
  graph: Attributes
  node: Attributes
  edge: Attributes
}

export interface DotNode {
  id: string
  attributes: Attributes
  /** The first cluster that names it. */
  cluster?: Scope
}

export interface DotGraph {
  isDirected: boolean
  root: Scope
  clusters: Scope[]
  nodes: Map<string, DotNode>
  edges: { from: End; to: End; attributes: Attributes }[]
  /** Whether more graphs follow in the file. */
  hasMore: boolean
}

type End = { id: string; port?: string }
type Token = { kind: 'word' | 'string' | 'mark'; text: string; at: number }

const TOKEN = /\s+|\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)|(->|--|[{}[\];,=:+])|(-?[\w.\u0080-\uffff]+)|(["<])/y

const faultAt = (text: string, at: number, detail: string): Problem =>
  unreadable(`Line ${text.slice(0, at).split('\n').length} is not valid DOT: ${detail}.`)

/** The index after the `"` that ends a string, or the `>` that matches a `<`. */
function endOf(text: string, start: number): number {
  for (let at = start + 1, depth = 1; at < text.length; at++) {
    if (text[start] === '"' && text[at] === '\\') at++
    else if (
      text[start] === '"'
        ? text[at] === '"'
        : (depth += Number(text[at] === '<') - Number(text[at] === '>')) === 0
    )
      return at + 1
  }
  throw faultAt(text, start, `this ${text[start]} is never closed`)
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = []
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at
    const [all, mark, word, opening] = TOKEN.exec(text) ?? []
    if (!all) throw faultAt(text, at, `${quote(text[at]!)} is out of place`)
    const end = opening ? endOf(text, at) : at + all.length
    const inner = opening && text.slice(at + 1, end - 1).replaceAll(HTML, '')
    if (opening)
      tokens.push({
        kind: 'string',
        at,
        text:
          opening === '<'
            ? HTML + inner
            : inner!.replace(
                /\\(?:\r?\n|(")|\\)/g,
                (escape, mark?: string) => mark ?? (escape === '\\\\' ? escape : ''),
              ),
      })
    else if (mark ?? word) tokens.push({ kind: mark ? 'mark' : 'word', text: all, at })
    at = end
  }
  return tokens
}

export const isCluster = ({ name, graph, parent }: Scope): boolean =>
  !!parent && (/^cluster/i.test(name) || graph.cluster === 'true')
export const clusterAt = (scope: Scope | undefined): Scope | undefined =>
  !scope || isCluster(scope) ? scope : clusterAt(scope.parent)

export function parseDot(text: string): DotGraph {
  const tokens = tokensOf(text)
  let at = 0
  const isNext = (...texts: string[]): boolean =>
    !!tokens[at] && tokens[at]!.kind !== 'string' && texts.includes(tokens[at]!.text.toLowerCase())
  const take = (...texts: string[]): string | undefined =>
    isNext(...texts) ? tokens[at++]!.text.toLowerCase() : undefined
  const fail = (wanted: string): never => {
    throw faultAt(
      text,
      tokens[at]?.at ?? text.length,
      `${wanted} was expected, and ${tokens[at] ? `${quote(tokens[at]!.text, 30)} came` : 'the file ended'}`,
    )
  }
  const name = (): string => {
    let joined = tokens[at] && tokens[at]!.kind !== 'mark' ? tokens[at++]!.text : fail('a name')
    while (take('+')) joined += tokens[at++]?.text ?? ''
    return joined
  }
  const attributes = (): Attributes => {
    const all: Attributes = Object.create(null) as Attributes
    while (take('[')) for (; !take(']'); take(',', ';')) all[name()] = take('=') ? name() : 'true'
    return all
  }

  const isStrict = !!take('strict')
  const isDirected = (take('graph', 'digraph') ?? fail('"digraph" or "graph"')) === 'digraph'
  const root: Scope = { name: isNext('{') ? '' : name(), graph: {}, node: {}, edge: {} }
  const graph: DotGraph = { isDirected, root, clusters: [], nodes: new Map(), edges: [], hasMore: false }
  const subgraphs = new Map<string, Scope>()
  const scopes = new Map<string, Scope[]>()

  /** Returns the nodes of one side of an edge. */
  function operand(scope: Scope, depth: number): End[] {
    if (take('subgraph') ?? isNext('{')) {
      const own = isNext('{') ? '' : name()
      const inner = subgraphs.get(own) ?? {
        name: own,
        parent: scope,
        graph: {},
        node: { ...scope.node },
        edge: { ...scope.edge },
      }
      subgraphs.set(own || `${HTML}${at}`, inner)
      return isNext('{') ? block(inner, depth + 1) : []
    }
    const ends: End[] = []
    do {
      const end = { id: name(), port: take(':') && name() }
      if (take(':')) name()
      if (!graph.nodes.has(end.id)) graph.nodes.set(end.id, { id: end.id, attributes: { ...scope.node } })
      if (!scopes.get(end.id)?.push(scope)) scopes.set(end.id, [scope])
      ends.push(end)
    } while (take(','))
    return ends
  }

  function block(scope: Scope, depth: number): End[] {
    if (depth > LIMITS.nesting)
      throw new Problem('too_large', `Subgraphs nest ${LIMITS.nesting} deep at most.`)
    if (!take('{')) fail('"{"')
    const named = new Map<string, End>()
    while (!take('}')) {
      if (take(';')) continue
      const kind = take('graph', 'node', 'edge') as 'graph' | 'node' | 'edge' | undefined
      if (kind) Object.assign(scope[kind], attributes())
      else if (tokens[at + 1]?.kind === 'mark' && tokens[at + 1]!.text === '=')
        scope.graph[name()] = take('=') && name()
      else for (const { id } of statement(scope, depth)) named.set(id, { id })
    }
    return [...named.values()]
  }

  function statement(scope: Scope, depth: number): End[] {
    const sides = [operand(scope, depth)]
    while (take('->', '--')) sides.push(operand(scope, depth))
    const given = attributes()
    if (sides.length === 1)
      for (const { id } of sides[0]!) Object.assign(graph.nodes.get(id)!.attributes, given)
    for (const [i, side] of sides.slice(1).entries()) {
      if (graph.edges.length + sides[i]!.length * side.length > LIMITS.batchShapes)
        throw new Problem('too_large', `A diagram has ${LIMITS.batchShapes} arrows at most.`)
      for (const from of sides[i]!)
        for (const to of side) graph.edges.push({ from, to, attributes: { ...scope.edge, ...given } })
    }
    return sides.flat()
  }

  block(root, 0)
  for (const node of graph.nodes.values()) node.cluster = scopes.get(node.id)!.map(clusterAt).find(Boolean)
  if (isStrict)
    graph.edges = [
      ...new Map(graph.edges.map((edge) => [JSON.stringify([edge.from.id, edge.to.id]), edge])).values(),
    ]
  return { ...graph, clusters: [...subgraphs.values()].filter(isCluster), hasMore: at < tokens.length }
}
