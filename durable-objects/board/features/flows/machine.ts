import type { BlockKind } from '../../../../protocol/flows.ts'

/** The rules by which a flow's blocks take their turns. They know nothing of boards or agents. */

export const VERDICTS = ['yes', 'no', 'maybe'] as const
export type Verdict = (typeof VERDICTS)[number]

export interface Value {
  text: string
  /** The ids of shapes that are to be looked at. */
  pictures: string[]
}

export interface FlowBlock {
  id: string
  kind: BlockKind
  turns: number
  isRunning?: boolean
  result?: Value
  verdict?: Verdict
}

/** An arrow between two blocks, by their places in the list. */
export interface Wire {
  from: number
  to: number
  label: string
  /** Out of a condition, the verdicts that take it. */
  when?: Verdict[]
  isInLoop?: boolean
  /** It closes a loop. Without such wires a flow has none. */
  isBack?: boolean
  /** Whether its source's result is on it, and whether its target has yet to run with that. */
  has?: boolean
  isFresh?: boolean
}

export interface Machine<Own extends FlowBlock = FlowBlock> {
  blocks: Own[]
  wires: Wire[]
}

export interface Given extends Value {
  from: string
  label: string
  isConstant: boolean
}

/** The blocks that these wires lead to from a block, near or far. */
function reach(wires: Wire[], start: number): Set<number> {
  const seen = new Set(wires.flatMap(({ from, to }) => (from === start ? to : [])))
  for (const block of seen) for (const { from, to } of wires) if (from === block) seen.add(to)
  return seen
}

const forward = (wires: Wire[]): Wire[] => wires.filter(({ isBack }) => !isBack)

/** A loop begins at its state, or else where it is entered. */
export function findLoops({ blocks, wires }: Machine): void {
  const reached = blocks.map((_, i) => reach(wires, i))
  for (const wire of wires) {
    wire.isInLoop = reached[wire.to]!.has(wire.from)
    wire.isBack = wire.isInLoop && blocks[wire.to]!.kind === 'state'
  }
  const marks = new Map<number, 'open' | 'closed'>()
  function visit(block: number): void {
    if (marks.has(block)) return
    marks.set(block, 'open')
    for (const wire of forward(wires).filter(({ from }) => from === block)) {
      if (marks.get(wire.to) === 'open') wire.isBack = true
      else visit(wire.to)
    }
    marks.set(block, 'closed')
  }
  const isRoot = (i: number): boolean => !forward(wires).some(({ to }) => to === i)
  const rank = (i: number): number => (isRoot(i) ? Number(blocks[i]!.kind === 'input') : 2)
  for (const i of [...blocks.keys()].toSorted((a, b) => rank(a) - rank(b))) visit(i)
}

/** Passes a block's result to the blocks after it. */
export function finish({ blocks, wires }: Machine, i: number, result: Value, verdict?: Verdict): void {
  Object.assign(blocks[i]!, { isRunning: false, result, verdict })
  for (const wire of wires)
    if (wire.from === i) wire.has = wire.isFresh = !wire.when || wire.when.includes(verdict!)
}

/** Whether an agent does it. */
export const isStep = ({ kind }: Pick<FlowBlock, 'kind'>): boolean =>
  kind === 'do' || kind === 'if' || kind === 'model'

/** An input, or a state that only its loop writes, has its value from the start. */
export const isGiven = ({ blocks, wires }: Machine, i: number): boolean =>
  blocks[i]!.kind === 'input' || (blocks[i]!.kind === 'state' && !forward(wires).some(({ to }) => to === i))

/** An input is only context for a block that something else leads to. */
function isCalled({ blocks, wires }: Machine, i: number): boolean {
  const into = wires.filter(({ to }) => to === i)
  const isConstant = ({ from }: Wire): boolean => blocks[from]!.kind === 'input'
  if (forward(into).length === 0 && blocks[i]!.turns === 0 && !blocks[i]!.result) return true
  const triggers = forward(into).every(isConstant) ? into : into.filter((wire) => !isConstant(wire))
  return triggers.some(({ isFresh }) => isFresh)
}

/** Whether it is behind conditions that have all gone another way, and no other branch of theirs has come to it. */
function isPassedBy({ wires }: Machine, i: number): boolean {
  const into = wires.filter(({ to }) => to === i)
  const gates = forward(into).filter(({ when }) => when)
  const beyond = new Set(gates.flatMap(({ from }) => [from, ...reach(forward(wires), from)]))
  return gates.length > 0 && !into.some(({ from, isFresh }) => isFresh && beyond.has(from))
}

/** The blocks that can run now, side by side. Each waits until nothing before it has more to give. */
export function due(machine: Machine): number[] {
  const { blocks, wires } = machine
  for (;;) {
    const active = [...blocks.keys()].filter((i) => blocks[i]!.isRunning || isCalled(machine, i))
    const waiting = new Set(active.flatMap((i) => [...reach(forward(wires), i)]))
    const ready = active.filter((i) => !blocks[i]!.isRunning && !waiting.has(i))
    const passed = ready.filter((i) => isPassedBy(machine, i))
    if (passed.length === 0) return ready
    for (const wire of wires) if (passed.includes(wire.to)) wire.isFresh = false
  }
}

/** Starts a block, and gives what goes into it. A value from outside its loop is there on every turn, unless it only started the loop. */
export function begin({ blocks, wires }: Machine, i: number): Given[] {
  const block = blocks[i]!
  block.isRunning = true
  block.turns++
  const into = wires.filter(({ to }) => to === i)
  const isStore = block.kind === 'state' || block.kind === 'output'
  const given = into
    .filter(({ has, isFresh }) => (isStore ? isFresh : has))
    .map(({ from, label, when }) => {
      const { id, kind, result } = blocks[from]!
      return { ...result!, from: id, label: when ? '' : label, isConstant: kind === 'input' }
    })
  const isContext = ({ from }: Wire): boolean =>
    blocks[from]!.kind === 'input' && (block.kind !== 'if' || forward(into).length > 1)
  const isEntry = into.some(({ isBack }) => isBack)
  for (const wire of into)
    Object.assign(wire, { isFresh: false, has: wire.has && !wire.isInLoop && (!isEntry || isContext(wire)) })
  return given
}

export const joined = (values: Value[]): Value => ({
  text: [...new Set(values.flatMap(({ text }) => text || []))].join('\n'),
  pictures: [...new Set(values.flatMap(({ pictures }) => pictures))],
})

/** What a condition hands on: what it was asked about, without the inputs that were only context. */
export const subjectOf = (given: Given[]): Value =>
  joined(given.every(({ isConstant }) => isConstant) ? given : given.filter(({ isConstant }) => !isConstant))
