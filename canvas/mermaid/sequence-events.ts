import type { Details } from '../../shapes/details.ts'
import type { TextRun } from '../../shapes/rich-text.ts'
import { labelFrom, linesOf, withMark } from './label.ts'
import { type Fitted, fitted } from './parts.ts'
import { colorOf } from './styles.ts'

/** Reads the flat list that Mermaid keeps for a sequence diagram, in which a number says what each item is. */

export interface SequenceDb {
  getActors(): Map<string, { description: string; type: string; links: object }>
  getBoxes(): { name?: string; fill: string; actorKeys: string[] }[]
  getCreatedActors(): Map<string, number>
  getDestroyedActors(): Map<string, number>
  getMessages(): Message[]
  LINETYPE: Record<string, number>
}

interface Message {
  type: number
  from?: string
  to?: string
  message: string | { start?: number; step?: number; visible?: boolean }
  placement?: number
}

/** `from` and `to` are columns. */
export type SequenceEvent =
  | {
      kind: 'message'
      from: number
      to: number
      label: Fitted
      props: Record<string, unknown>
      details: Details
    }
  | { kind: 'note'; from: number; to: number; label: Fitted; side: 'left' | 'right' | 'over' }
  | { kind: 'activate' | 'deactivate' | 'create' | 'destroy'; from: number }
  | { kind: 'open'; label?: Fitted; tint?: string }
  | { kind: 'divide'; label: Fitted }
  | { kind: 'close' }

const WRAP = { message: 330, spanning: 520, note: 300, condition: 420 }
const SIDES = ['left', 'right', 'over'] as const

export function eventsOf(db: SequenceDb, notes: Set<string>): SequenceEvent[] {
  const names = new Map(Object.entries(db.LINETYPE).map(([name, type]) => [type, name]))
  const actors = [...db.getActors().keys()]
  const due = { create: new Map(db.getCreatedActors()), destroy: new Map(db.getDestroyedActors()) }
  /** `create` and `destroy` take effect at the next message, which a block or a note may come before. */
  const at = (i: number, kind: 'create' | 'destroy'): SequenceEvent[] =>
    [...due[kind]]
      .filter(([actor, moment]) => moment <= i && actors.includes(actor) && due[kind].delete(actor))
      .map(([actor]) => ({ kind, from: actors.indexOf(actor) }))
  let numbering = { next: 1, step: 1, visible: false }

  const events = db.getMessages().flatMap(({ type, message, placement = 2, ...ends }, i): SequenceEvent[] => {
    const name = names.get(type) ?? ''
    const [from, to] = [actors.indexOf(ends.from ?? ''), actors.indexOf(ends.to ?? '')]
    if (typeof message !== 'string') {
      numbering = {
        next: message.start ?? numbering.next,
        step: message.step ?? numbering.step,
        visible: message.visible ?? true,
      }
      return []
    }
    const lines = linesOf(message, false, notes)
    const label = (lead: string, width: number): Fitted => {
      const first: TextRun[] = [...withMark([[{ text: lead, marks: [] }]], 'bold')[0]!, ...lines[0]!]
      return fitted(labelFrom([first, ...lines.slice(1)]).richText, width)
    }
    const keyword =
      name.split('_')[/_(ELSE|AND|OPTION)$/.test(name) ? 1 : 0]!.toLowerCase() + (message ? ' ' : '')

    if (name.startsWith('CENTRAL')) return (notes.add('central connections are drawn as plain messages'), [])
    if (name === 'NOTE')
      return [
        {
          kind: 'note',
          from: Math.min(from, to),
          to: Math.max(from, to),
          side: SIDES[placement]!,
          label: label('', from === to ? WRAP.note : WRAP.spanning),
        },
      ]
    if (name.startsWith('ACTIVE'))
      return [{ kind: name === 'ACTIVE_START' ? 'activate' : 'deactivate', from }]
    if (name === 'RECT_START') return [{ kind: 'open', tint: colorOf(message) ?? 'grey' }]
    if (name.endsWith('_START')) return [{ kind: 'open', label: label(keyword, WRAP.condition) }]
    if (name.endsWith('_END')) return [{ kind: 'close' }]
    if (/_(ELSE|AND|OPTION)$/.test(name)) return [{ kind: 'divide', label: label(keyword, WRAP.condition) }]

    const number = numbering.visible ? `${numbering.next}.\u00a0` : ''
    numbering.next = Math.round((numbering.next + numbering.step) * 100) / 100
    const width = Math.abs(from - to) > 1 ? WRAP.spanning : WRAP.message
    return [
      ...at(i, 'create'),
      {
        kind: 'message',
        from,
        to,
        label: label(number, width),
        props: styleOf(name, notes),
        details: name.endsWith('CROSS') ? { head: 'cross' } : {},
      },
      ...at(i, 'destroy'),
    ]
  })
  return [...events, ...at(Infinity, 'destroy')]
}

function styleOf(name: string, notes: Set<string>): Record<string, unknown> {
  if (/TOP|BOTTOM/.test(name)) notes.add('half arrowheads are drawn whole')
  const head = name.endsWith('OPEN')
    ? 'none'
    : name.endsWith('CROSS')
      ? 'bar'
      : /POINT|STICK/.test(name)
        ? 'arrow'
        : 'triangle'
  return {
    dash: name.includes('DOTTED') ? 'dashed' : 'solid',
    arrowheadEnd: name.includes('REVERSE') ? 'none' : head,
    arrowheadStart: /REVERSE|BIDIRECTIONAL/.test(name) ? head : 'none',
    fill: 'fill',
  }
}
