import { box, type CardBlock, columnsOf, note, text, widthsOf } from '../blocks.ts'
import { withTablesFitted } from '../fit-tables.ts'
import type { Part, PropsOf } from './catalog.ts'

const labelled = (label: string, ...blocks: CardBlock[]): CardBlock[] => [
  { type: 'group', blocks: [...(label ? [note(label)] : []), ...blocks] },
]
const fieldBox = (words: string, placeholder = ''): CardBlock =>
  box('field', [words ? text(words) : text(placeholder || ' ', { tone: 'quiet' })])
const share = (value: number): number => (Number.isFinite(value) ? Math.min(1, Math.max(0, value)) : 0)

function tableOf({ columns, rows }: PropsOf<'Table'>): CardBlock {
  const cells = (rows ?? []).map((row) =>
    Array.isArray(row) ? row : columns.map((column) => String(row[column] ?? '')),
  )
  const spansOf = (row: string[]): { text: string }[][] => row.map((cell) => [{ text: cell }])
  return {
    type: 'table',
    columns: columnsOf(widthsOf([columns, ...cells], columns.length), []),
    head: spansOf(columns),
    rows: cells.map(spansOf),
  }
}

/** A component as blocks. Tabs use these too, except for containers and form controls. */
export function blocksOfPart(
  { type, props }: Part,
  children: CardBlock[][] = [],
  header: CardBlock[] = [],
  footer: CardBlock[] = [],
): CardBlock[] {
  switch (type) {
    case 'Stack':
      return props.direction === 'horizontal' && children.length > 0
        ? [{ type: 'columns', columns: children }]
        : children.flat()
    case 'Grid':
      return Array.from({ length: Math.ceil(children.length / props.columns) }, (_, row) => ({
        type: 'columns',
        columns: Array.from({ length: props.columns }, (_each, i) => children[row * props.columns + i] ?? []),
      }))
    case 'Card': {
      const lead = [
        ...(props.title ? [text(props.title, {}, 'h3')] : []),
        ...(props.description ? [note(props.description)] : []),
      ]
      const rule: CardBlock = { type: 'rule' }
      const [top, bottom] = [
        header.length > 0 ? [...header, rule] : [],
        footer.length > 0 ? [rule, ...footer] : [],
      ]
      return [box('outlined', [...lead, ...top, ...children.flat(), ...bottom])]
    }
    case 'Heading':
      return [text(props.text, {}, 'h2')]
    case 'Text':
      return [text(props.text, { tone: props.tone })]
    case 'Badge':
      return [box('filled', [text(props.text, { bold: true, tone: props.tone }, 'small')], props.tone)]
    case 'Metric':
      return [
        box('filled', [
          note(props.label),
          text(props.value, { tone: props.tone }, 'h1'),
          ...(props.detail ? [note(props.detail)] : []),
        ]),
      ]
    case 'Progress':
      return labelled(props.label, {
        type: 'bar',
        value: share((props.value ?? 0) / (props.max ?? 100)),
        tone: props.tone ?? 'blue',
      })
    case 'Table':
      // The room is not known here, so the columns get their shares of the least width.
      return withTablesFitted([tableOf(props)], 0)
    case 'Separator':
      return [{ type: 'rule' }]
    case 'Input':
      return labelled(
        props.label,
        fieldBox(props.value, props.type === 'date' ? 'yyyy-mm-dd' : props.placeholder),
      )
    case 'Textarea':
      return labelled(props.label, fieldBox(props.value && `${props.value}\n `, `${props.placeholder}\n `))
    case 'Select':
      return labelled(
        props.label,
        fieldBox(props.options.find(({ value }) => value === props.value)?.label ?? '', 'Choose…'),
      )
    case 'Radio':
      return labelled(props.label, {
        type: 'list',
        items: props.options.map(({ value, label }) => ({
          marker: value === props.value,
          isRadio: true,
          blocks: [text(label)],
        })),
      })
    case 'Checkbox':
      return [{ type: 'list', items: [{ marker: Boolean(props.checked), blocks: [text(props.label)] }] }]
    case 'Slider': {
      const [min, max] = [props.min ?? 0, props.max ?? 100]
      return labelled(`${props.label}: ${props.value ?? min}`, {
        type: 'bar',
        value: share(((props.value ?? min) - min) / (max - min)),
        tone: 'blue',
      })
    }
    case 'Button': {
      const label: CardBlock = {
        type: 'text',
        align: 'center',
        spans: [{ text: props.label || 'Submit', bold: true }],
      }
      if (props.variant === 'secondary') return [box('outlined', [label])]
      return [box('button', [label], props.variant === 'danger' ? 'red' : undefined)]
    }
  }
}
