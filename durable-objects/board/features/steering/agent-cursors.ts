import { createUserId, InstancePresenceRecordType, type TLPageId } from '@tldraw/tlschema'
import type { Point } from '../../../../shapes/geometry.ts'
import { schema } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { agentColorOf } from '../../../../protocol/agent-look.ts'
import { fingerprint } from '../../../../protocol/fingerprint.ts'
import { FLOW_ACTOR } from '../../../../protocol/flows.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import type { Agents } from './agents.ts'
import type { Sockets } from '../../core/sync/sockets.ts'

/** When tldraw stops showing a cursor that has not moved. */
const IDLE = 60_000

const sessionOf = (name: string): string => `agent-${fingerprint(name)}`

const NOWHERE = { readyState: 1, send(): void {}, close(): void {} }

/**
 * Shows where an agent last drew, as an ordinary collaborator's cursor. Each agent has a session on a
 * socket that goes nowhere, and a fixed presence id, so that after hibernation it replaces its old cursor.
 */
export class AgentCursors {
  private readonly lastSeen = new Map<string, number>()

  constructor(
    private readonly sockets: Sockets,
    private readonly agents: Agents,
  ) {}

  hide(name: string): void {
    if (this.lastSeen.delete(sessionOf(name))) this.sockets.room.closeSession(sessionOf(name))
  }

  show(actor: Actor, { x, y, page }: Point & { page: TLPageId }): void {
    this.agents.noteWork(actor, { x, y, page })
    const { room, isEmpty } = this.sockets
    const now = Date.now()
    for (const [sessionId, at] of this.lastSeen) {
      if (now - at < IDLE && !isEmpty) continue
      room.closeSession(sessionId)
      this.lastSeen.delete(sessionId)
    }
    // A fairy has a figure in place of a cursor, and a flow its marks.
    if (isEmpty || actor.id.startsWith(FAIRY_ACTOR) || actor.id === FLOW_ACTOR) return

    const sessionId = sessionOf(actor.name)
    const presence = InstancePresenceRecordType.create({
      id: InstancePresenceRecordType.createId(sessionId),
      userId: createUserId(sessionId),
      userName: actor.name,
      color: agentColorOf(actor.name),
      currentPageId: page,
      cursor: { x, y, type: 'default', rotation: 0 },
      lastActivityTimestamp: now,
      meta: { agent: true },
    })
    if (!room.getSessionSnapshot(sessionId)) {
      const session = {
        isReadonly: true,
        presenceRecord: null,
        requiresLegacyRejection: false,
        supportsStringAppend: true,
      }
      room.handleSocketResume({
        sessionId,
        socket: NOWHERE,
        snapshot: { ...session, serializedSchema: schema.serialize(), presenceId: presence.id },
      })
    }
    this.lastSeen.set(sessionId, now)
    room.handleSocketMessage(
      sessionId,
      JSON.stringify({ type: 'push', clientClock: 0, presence: ['put', presence] }),
    )
  }
}
