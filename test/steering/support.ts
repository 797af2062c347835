import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, person } from '../support/http.ts'

/** One board with the boxes a and b, as the agents Ada and Bo and the person Pat see it. */
export async function stage(...draws: unknown[]) {
  const ada = await newBoard({ shapes: [box('a', 0, 0), box('b', 400, 0)] }, ...draws)
  const pat = ada.as(await person('Pat'))
  return {
    ada,
    pat,
    bo: ada.as(agent('Bo')),
    steer: async (text: string, to: string | null = 'Ada', more = {}) =>
      (await pat.call('sendMessage', { text, to: to ?? undefined, ...more })).id,
    statusOf: async (id: string) =>
      (await pat.call('listMessages')).messages.find((each) => each.id === id)?.status,
    agentOf: async (name: string) => (await pat.call('listAgents')).agents.find((each) => each.name === name),
    /** As if their time had passed. */
    endLeases: () => ada.sql('UPDATE deliveries SET leased_until = 0'),
  }
}

export const texts = ({ messages }) => messages.map(({ text }) => text)
