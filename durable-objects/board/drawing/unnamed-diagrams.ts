import type { DrawRequest } from '../../../canvas/draw/draw.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { fingerprint } from '../../../protocol/fingerprint.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Sql } from '../../sql.ts'

/** An agent that times out sends its `draw` again, often with no key. A diagram with no name would then be drawn twice. */

/** Undefined unless this is an agent's diagram with no name. */
function digestOf(
  actor: Actor,
  { input: { mermaid, diagram, page }, home }: DrawRequest,
): string | undefined {
  if (actor.kind !== 'agent' || mermaid === undefined || diagram !== undefined) return undefined
  return fingerprint(JSON.stringify([actor.id, actor.name, page, home, mermaid.trim()]))
}

const cutoff = (): number => Date.now() - LIMITS.diagramRetrySeconds * 1000

/** If the agent has just drawn the same text, the request with that diagram's name, so that it redraws it in place. */
export function withRetriedName(sql: Sql, outline: Outline, actor: Actor, request: DrawRequest): DrawRequest {
  const digest = digestOf(actor, request)
  if (!digest) return request
  const diagram = sql
    .values<string>('SELECT name FROM unnamed_diagrams WHERE request = ? AND at > ?', digest, cutoff())
    .find(
      (name) =>
        outline.named(name)?.type === 'mermaid' || outline.all().some((entry) => entry.diagram === name),
    )
  return diagram ? { ...request, input: { ...request.input, diagram } } : request
}

/** Notes the diagrams that a request drew. One that is revised by its name is no longer what a retry means. */
export function noteDiagrams(sql: Sql, actor: Actor, request: DrawRequest, names: string[] = []): void {
  const digest = digestOf(actor, request)
  for (const name of names) {
    sql.exec('DELETE FROM unnamed_diagrams WHERE name = ? OR at <= ?', name, cutoff())
    if (digest) sql.insert('unnamed_diagrams', { name, request: digest, at: Date.now() })
  }
}
