import type { TLPageId, TLShapeId } from '@tldraw/tlschema'
import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import type { Focus } from '../../../../canvas/scene/lead.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { hasViewLink } from '../../../../protocol/guests.ts'
import type { ContextDeps } from './deps.ts'

const PEOPLE_SHOWN = 3

/** What a reading leads with: the pins as this reader has read them, and the people who were last active. */
export function focusFor(
  { pins, sockets }: Pick<ContextDeps, 'pins' | 'sockets'>,
  outline: Outline,
  reader: Actor,
): Focus {
  const tabs = Map.groupBy(sockets.attending(), ({ actor }) => actor.id)
  return {
    pins: (hasViewLink(reader) ? [] : pins.all()).map(({ shape, by, reason }) => ({
      entry: outline.get(shape)!,
      by,
      reason: reason ?? undefined,
      hasChanged: pins
        .readersOf(outline, shape)
        .some(({ agent, state }) => agent === reader.name && state === 'changed'),
    })),
    people: [...tabs.values()].slice(0, PEOPLE_SHOWN).map(([latest]) => ({
      name: latest!.actor.name,
      page: latest!.page as TLPageId,
      viewport: latest!.viewport,
      selected: latest!.selected.flatMap((id): Entry | [] => outline.get(id as TLShapeId) ?? []),
    })),
  }
}
