import { expect, test } from 'vitest'
import { OPERATION_NAMES, OPERATIONS } from '../../protocol/operations.ts'
import { stage } from './support.ts'

/** From the strictest to the mildest. */
const RESTRAINTS = {
  stopped: ['sendMessage', { to: 'Ada', text: 'stop' }],
  planning: ['setAgentMode', { agent: 'Ada', mode: 'plan' }],
  fenced: ['setFence', { agent: 'Ada', shapes: ['a'] }],
}
const NAMES = Object.keys(RESTRAINTS)

test.each(NAMES)(
  'an agent that is %s is refused the operations whose contracts say so',
  async (restraint) => {
    const { ada, pat } = await stage()
    await pat.call(...RESTRAINTS[restraint])
    const restricted = OPERATION_NAMES.filter(
      (name) => OPERATIONS[name].refusedIf && !OPERATIONS[name].personOnly,
    )
    const refused = []
    // In reverse, so that the board is deleted last if at all.
    for (const name of restricted.toReversed()) {
      const response = await ada.send(name, OPERATIONS[name].example)
      if ((await response.json()).code === restraint) refused.unshift(name)
    }
    // The example of splitWork draws a frame, which the commit refuses.
    const isRefused = (name) =>
      name === 'splitWork' || NAMES.indexOf(OPERATIONS[name].refusedIf) >= NAMES.indexOf(restraint)
    expect(refused).toEqual(restricted.filter(isRefused))
    expect(refused).toContain('deleteBoard')
  },
)
