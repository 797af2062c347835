import type { TLShapeId } from 'tldraw'
import type { SteeringDeps } from '../steering/deps.ts'

/** The agent that made a card or last changed it, if it is still here and is not the sender. */
export function cardsAgentOf(
  { shapes, agents }: SteeringDeps,
  card: TLShapeId,
  sender: string,
): string | undefined {
  const { maker, changer } = shapes.row(card)!
  return [maker, changer].find((name) => name !== sender && agents.get(name)?.ended === 0)
}
