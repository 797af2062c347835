import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { verdictIn } from '../../durable-objects/board/features/flows/jobs.ts'
import {
  begin,
  due,
  findLoops,
  finish,
  isGiven,
  joined,
  subjectOf,
} from '../../durable-objects/board/features/flows/machine.ts'

const KINDS = { i: 'input', d: 'do', c: 'if', s: 'state', o: 'output' }

/** From `i1>d1 c1>d2:yes`. A name's first letter is its kind. */
function machineOf(text: string) {
  const arrows = text.split(' ').map((arrow) => arrow.split(/[>:]/))
  const ids = [...new Set(arrows.flatMap((arrow) => arrow.slice(0, 2)))]
  const machine = {
    blocks: ids.map((id) => ({ id, kind: KINDS[id[0]], turns: 0 })),
    wires: arrows.map(([from, to, when]) => ({
      from: ids.indexOf(from),
      to: ids.indexOf(to),
      label: '',
      when: when?.split(','),
    })),
  }
  findLoops(machine)
  for (const [i, id] of ids.entries()) if (isGiven(machine, i)) finish(machine, i, { text: id, pictures: [] })
  return machine
}

/** What ran in each round, with where its inputs came from. */
function roundsOf(text: string, ...verdicts: string[]) {
  const machine = machineOf(text)
  const rounds = []
  for (let next; (next = due(machine)).length > 0 && rounds.length < 20;) {
    const begun = next.map((i) => [i, machine.blocks[i], begin(machine, i)])
    rounds.push(begun.map(([, { id }, given]) => `${id}(${given.map(({ from }) => from)})`).join('+'))
    for (const [i, { id, kind }, given] of begun)
      if (kind === 'if') finish(machine, i, subjectOf(given), verdicts.shift())
      else finish(machine, i, kind === 'do' ? { text: id, pictures: [] } : joined(given))
  }
  return rounds.join(' ')
}

test.each([
  [
    'branches run side by side, and a join waits for the longer',
    'i>d1 i>d2 d2>d3 d1>d4 d3>d4',
    [],
    'd1(i)+d2(i) d3(d2) d4(d1,d3)',
  ],
  ['a block with no input runs once', 'd>o', [], 'd() o(d)'],
  [
    'only the branch of the verdict runs',
    'i>c c>d1:yes c>d2:no c>d3:no,maybe d1>o d3>o',
    ['maybe'],
    'c(i) d3(c) o(d3)',
  ],
  ['a verdict with no arrow ends its branch', 'i>c c>d:yes', ['no'], 'c(i)'],
  [
    'a second input does not carry a block past its condition',
    'd1>c d1>d2 i>d2 c>d2:yes d2>o',
    ['no'],
    'd1() c(d1)',
  ],
  ['nor is it lost when the condition holds', 'd1>c d1>d2 c>d2:yes', ['yes'], 'd1() c(d1) d2(d1,c)'],
  [
    'an input does not start a block in a branch that was not taken',
    'i1>c c>d1:yes d1>d2 i2>d2',
    ['no'],
    'c(i1)',
  ],
  ['branches meet again', 'i>c c>o:yes c>d:no d>o', ['no'], 'c(i) d(c) o(d)'],
  ['a counter', 's>c c>d:yes d>s c>o:no', ['yes', 'no'], 'c(s) d(c) s(d) c(s) o(c)'],
  [
    'an input is there on every turn',
    'i>d s>d d>c c>s:no c>o:yes',
    ['no', 'yes'],
    'd(i,s) c(d) s(c) d(i,s) c(d) o(c)',
  ],
  ['a loop needs no state', 'i>d d>c c>d:no c>o:yes', ['no', 'yes'], 'd(i) c(d) d(i,c) c(d) o(c)'],
  [
    'what comes round a loop replaces what started it',
    'd1>c c>d2:no d2>c c>o:yes',
    ['no', 'yes'],
    'd1() c(d1) d2(c) c(d2) o(c)',
  ],
  ['even if that is an input', 'i>c c>d:no d>c', ['no', 'yes'], 'c(i) d(c) c(d)'],
  ['a state can be given its first value', 'i>s s>c c>d:yes d>s', ['yes', 'no'], 's(i) c(s) d(c) s(d) c(s)'],
  ['a loop that nothing enters starts at its first block', 'd>c c>d:no', ['no', 'yes'], 'd() c(d) d(c) c(d)'],
  [
    'a block after a loop runs once, with what came before it too',
    'd1>d3 s>c c>d2:yes d2>s c>d3:no',
    ['yes', 'no'],
    'd1()+c(s) d2(c) s(d2) c(s) d3(d1,c)',
  ],
])('%s', (_, flow, verdicts, rounds) => expect(roundsOf(flow, ...verdicts)).toBe(rounds))

test('with no loop, each block runs once and with all its inputs, in whatever order the answers come', () => {
  const arrows = fc.uniqueArray(fc.tuple(fc.nat(7), fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    selector: String,
  })
  fc.assert(
    fc.property(arrows, fc.array(fc.nat(), { minLength: 12 }), (pairs, picks) => {
      const machine = machineOf(pairs.map(([from, by]) => `d${from}>d${from + by}`).join(' '))
      const running = []
      do {
        for (const i of due(machine)) {
          expect(begin(machine, i)).toHaveLength(machine.wires.filter(({ to }) => to === i).length)
          running.push(i)
        }
        finish(machine, running.splice(picks.pop() % running.length, 1)[0], { text: '', pictures: [] })
      } while (running.length + due(machine).length > 0)
      expect(new Set(machine.blocks.map(({ turns }) => turns))).toEqual(new Set([1]))
    }),
    { seed: 7 },
  )
})

test('an answer is read as yes, no or maybe', () => {
  const answers = ['Yes.', '**NO**, it is not', '"yes"', 'Not sure', 'Nothing says so', 'yesterday', 'Maybe']
  expect(answers.map(verdictIn)).toEqual(['yes', 'no', 'yes', undefined, undefined, undefined, 'maybe'])
})
