import { isCard } from '../../cards/record.ts'
import type { TLShape, TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { quote, someQuoted, words } from '../../protocol/wording.ts'
import { detailsOf } from '../../shapes/details.ts'
import { typeOf } from '../outline/entry-fields.ts'
import { richTextOf } from '../schema.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { idOf } from './lines.ts'

/** What happened to one shape since some clock. */
export interface ShapeHistory {
  id: TLShapeId
  name: string
  by: string[]
  before?: TLShape
  now?: TLShape
  /** Whether an end of this arrow was bound or unbound. */
  isRebound: boolean
  /** The words of its text that changed, if any did. */
  textChange?: string
}

export const textOf = (shape: TLShape): string => {
  if (isCard(shape)) return shape.props.text
  const richText = richTextOf(shape)
  return richText ? plainTextOf(richText) : shape.type === 'frame' ? shape.props.name : ''
}

const STYLE_DETAILS = ['form', 'frameDash', 'frameFill', 'head', 'tail']
const ASPECTS: [word: string, props: string[]][] = [
  ['resized', ['w', 'h', 'scale']],
  [
    'restyled',
    [
      'color',
      'fill',
      'dash',
      'size',
      'font',
      'geo',
      'align',
      'arrowheadStart',
      'arrowheadEnd',
      ...STYLE_DETAILS,
    ],
  ],
  ['new layout', ['layout', 'columns', 'gap', 'span', 'grow']],
  ['retitled', ['title']],
  ['new settings', ['options']],
  ['redrawn', ['segments', 'points', 'd']],
]

/** `line` is the shape as it is now, unless it is gone. */
export function describeChange(
  { name, by, before, now, isRebound, textChange }: ShapeHistory,
  line: string | undefined,
): string {
  const who = someQuoted(by, 4)
  if (!now)
    return `${who} removed ${words(idOf({ name }), typeOf(before!), textOf(before!) && quote(textOf(before!), 100))}`
  if (!before) return `${who} added ${line}`

  const fieldsOf = (shape: TLShape): Record<string, unknown> => ({ ...detailsOf(shape), ...shape.props })
  const [old, current] = [fieldsOf(before), fieldsOf(now)]
  const differs = (fields: string[]): boolean => fields.some((field) => !isEqual(old[field], current[field]))
  const what = [
    textChange && `text ${textChange}`,
    old.file !== current.file && 'new content',
    now.type !== 'arrow' &&
      (before.x !== now.x || before.y !== now.y || before.parentId !== now.parentId) &&
      'moved',
    before.rotation !== now.rotation && 'turned',
    (isRebound || differs(['bends', 'fromAt', 'toAt'])) && 'rerouted',
    differs(['icon']) && 'new icon',
    differs(['headText', 'tailText']) && 'new end text',
    differs(['frameSub']) && 'new sub',
    ...ASPECTS.map(([word, props]) => differs(props) && word),
  ].filter(Boolean)
  return `${who} changed${what.length > 0 ? ` (${what.join(', ')})` : ''} ${line}`
}
