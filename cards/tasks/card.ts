import type { Task } from '../../protocol/operations/steering/tasks.ts'
import { clip } from '../../protocol/wording.ts'
import { CARDS } from '../../protocol/cards.ts'
import { box, type CardBlock, note, text, type Tone } from '../blocks.ts'
import type { Kind } from '../kind.ts'

export const LANES: Record<Task['status'], { label: string; tone: Tone }> = {
  todo: { label: 'To do', tone: 'quiet' },
  doing: { label: 'Doing', tone: 'blue' },
  done: { label: 'Done', tone: 'green' },
  failed: { label: 'Failed', tone: 'red' },
}

const ticketOf = ({ id, title, owner, waitsOn }: Task): CardBlock => ({
  type: 'box',
  look: 'outlined',
  key: id,
  blocks: [
    text(title),
    note([id, owner, waitsOn.length > 0 && `waits on ${waitsOn.join(', ')}`].filter(Boolean).join(' · ')),
  ],
})

export const kind: Kind = {
  read: ({ text: remark }) => ({ summary: clip(remark, 100) || "the board's tasks, live", h: CARDS.tasks.h }),
  blocks({ text: remark }, { tasks = [], lines }) {
    const columns = Object.entries(LANES).flatMap(([status, { label, tone }]): CardBlock[][] => {
      const own = tasks.filter((task) => task.status === status)
      if (status === 'failed' && own.length === 0) return []
      const heading = box('filled', [text(`${label}  ${own.length}`, { bold: true, tone }, 'small')], tone)
      return [[heading, ...own.slice(0, lines).map(ticketOf)]]
    })
    return [
      ...(remark ? [text(clip(remark, 2000))] : []),
      { type: 'columns', columns },
      ...(tasks.length === 0
        ? [note('No tasks yet. Add one under Tasks in the side panel, or ask an agent to plan its work.')]
        : []),
    ]
  },
}
