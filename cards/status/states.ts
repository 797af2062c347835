import type { STATUSES } from '../../protocol/cards.ts'
import type { Tone } from '../blocks.ts'
import type { Options } from '../record.ts'

export type Status = (typeof STATUSES)[number]

export const STATES: Record<Status, { label: string; tone: Tone }> = {
  todo: { label: 'To do', tone: 'quiet' },
  working: { label: 'Working', tone: 'blue' },
  blocked: { label: 'Blocked', tone: 'orange' },
  done: { label: 'Done', tone: 'green' },
  failed: { label: 'Failed', tone: 'red' },
}

export const statusOf = ({ status }: Options): Status =>
  Object.hasOwn(STATES, String(status)) ? (status as Status) : 'working'
