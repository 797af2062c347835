import type { TLBaseShape, TLRecord } from '@tldraw/tlschema'
import { T } from '@tldraw/validate'
import { type CardType, factsOf, isCardType } from '../protocol/cards.ts'
import { fingerprint } from '../protocol/fingerprint.ts'
import { LIMITS } from '../protocol/limits.ts'
import { hashOf, UPLOAD_ID } from '../protocol/uploads.ts'

/** Settings specific to a kind, such as a language. Any editor can write them, so a kind must validate them. */
export type Options = Record<string, string | number | boolean>

/** A card as its kind sees it. */
export interface Content {
  title: string
  text: string
  options: Options
}

/** Every kind has the same props. */
export interface CardProps extends Content {
  w: number
  h: number
  /** Whether its height follows its content. Giving it a height ends that. */
  fit: boolean
  /** One line that says what is in it. */
  summary: string
  /** For a long text, the id of the upload that holds all of it. `text` is then only its start. */
  whole: string
  /** The id of the upload that holds its file or picture. */
  file: string
}

export type CardShape = { [Type in CardType]: TLBaseShape<Type, CardProps> }[CardType]

declare module '@tldraw/tlschema' {
  interface TLGlobalShapePropsMap extends Record<CardType, CardProps> {}
}

export const TITLE_LENGTH = 255

const upTo = (length: number): T.Validator<string> =>
  T.string.check((text) => {
    if (text.length > length) throw new T.ValidationError(`Expected at most ${length} characters`)
  })

/** An id and not an address, so that no record can make a tab fetch anything but this board's uploads. */
const upload = T.string.check((id) => {
  if (id && !UPLOAD_ID.test(id)) throw new T.ValidationError('Expected the id of an upload')
})

export const cardProps = {
  w: T.nonZeroNumber,
  h: T.nonZeroNumber,
  fit: T.boolean,
  title: upTo(TITLE_LENGTH),
  text: upTo(LIMITS.cardHead),
  summary: upTo(TITLE_LENGTH),
  whole: upload,
  file: upload,
  options: T.dict(T.string, T.or(upTo(2000), T.or(T.number, T.boolean))),
}

export function defaultProps(type: CardType): CardProps {
  const { w, h } = factsOf(type)
  return { w, h, fit: true, title: '', text: '', summary: '', whole: '', file: '', options: {} }
}

export const isCard = (record: TLRecord | undefined): record is CardShape =>
  record?.typeName === 'shape' && isCardType(record.type)

/** The part of a text that goes in its record: all of it, or its first whole lines. */
export function headOf(text: string): string {
  if (text.length <= LIMITS.cardHead) return text
  const end = text.lastIndexOf('\n', LIMITS.cardHead)
  return text.slice(0, end > LIMITS.cardHead / 2 ? end : LIMITS.cardHead).toWellFormed()
}

/** A key that changes when a card's screenshot would: a content hash, then the size. */
export const appearanceOf = ({ text, whole, file, w, h }: CardProps): string =>
  `${fingerprint(text + whole + file)} ${Math.round(w)}x${Math.round(h)}`

/** The hash of a card's whole text. */
export const versionOf = async ({ text, whole }: CardProps): Promise<string> => whole || hashOf(text)

export const labelOf = ({ type, props }: Pick<CardShape, 'type' | 'props'>): string =>
  props.title || String(props.options.heading || factsOf(type).label)

/** The kind's name for the card's header, or '' if the label already is that name. */
export function kindNameOf(card: CardShape): string {
  const { label } = factsOf(card.type)
  return labelOf(card) === label ? '' : label
}

export type CardPart = 'text' | 'title'

/** The stored value of a card's title or text, in one form for both. */
export const partOf = ({ props }: CardShape, part: CardPart): Pick<CardProps, 'text' | 'whole'> =>
  part === 'title' ? { text: props.title, whole: '' } : { text: props.text, whole: props.whole }

export const textKeyOf = (card: string, part: CardPart): string => `${part} ${card}`
