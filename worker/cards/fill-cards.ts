import type { CardEdit, FilledCard } from '../../canvas/cards/edits.ts'
import type { CardToRead } from '../../canvas/cards/read-cards.ts'
import { type Options, TITLE_LENGTH } from '../../cards/record.ts'
import { CARD_OPTIONS, cardFieldsOf } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { Env } from '../env.ts'
import type { Uploads } from '../uploads/uploads.ts'
import { changedText } from './change-text.ts'
import { readCardsWhereQuickest } from './read-cards.ts'
import type { Sources } from './sources.ts'
import { stageText, wholeTextOf } from './texts.ts'

interface Needs {
  env: Env
  uploads: Uploads
  sources: Sources
}

type Draft = CardToRead & { file: string; repairs: string[] }

const oneLine = (text: string): string =>
  clip(
    text
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
    TITLE_LENGTH,
  )

/** The props of each card after its edit. Long texts and files are readied as uploads. */
export async function fillCards(needs: Needs, edits: CardEdit[]): Promise<FilledCard[]> {
  const drafts: Draft[] = []
  let length = 0
  for (const edit of edits) {
    const draft = await draftOf(needs, edit)
    length += draft.content.text.length
    if (length > LIMITS.batchLength)
      throw new Problem(
        'too_large',
        `The cards of one call hold ${LIMITS.batchLength} characters at most. Send several.`,
      )
    drafts.push(draft)
  }
  const readings = await readCardsWhereQuickest(needs.env, drafts)

  const filled: FilledCard[] = []
  for (const [i, { input, current }] of edits.entries()) {
    const { content, file, repairs } = drafts[i]!
    const { w, h, summary, title = '', text = content.text, repairs: more = [] } = readings[i]!
    refuseLongText(text, drafts[i]!.field)
    const fit = input.h === undefined && (current?.fit ?? true)
    // Only a browser knows how tall a card is that has no blocks to measure.
    const keepsHeight =
      current && (!fit || (!readings[i]!.isMeasured && !edits[i]!.isNewKind && file === current.file))
    filled.push({
      props: {
        ...{ w, h: input.h ?? (keepsHeight ? current.h : h), fit, file, options: content.options },
        ...{ title: content.title || oneLine(title), summary: oneLine(summary) },
        ...(await stageText(needs.uploads, text, current?.whole)),
      },
      repairs: [...repairs, ...more].map((repair) => `${input.id}: ${repair}`),
    })
  }
  return filled
}

function refuseLongText({ length }: string, field: string): void {
  if (length > LIMITS.cardLength)
    throw new Problem(
      'too_large',
      `the card would hold ${length} characters; the limit is ${LIMITS.cardLength}.`,
      field,
    )
}

async function draftOf(
  { uploads, sources }: Needs,
  { type, field, input: all, current, isNewKind }: CardEdit,
): Promise<Draft> {
  const input: Partial<ShapeInput> = Object.fromEntries(
    Object.entries(all).filter(([name]) => cardFieldsOf(type).includes(name)),
  )
  const takesSource = cardFieldsOf(type).includes('src')
  // An address is easily given as the text.
  if (type === 'webpage' && !input.src && /^https?:\/\/\S+$/.test(input.text ?? ''))
    [input.src, input.text] = [input.text, undefined]
  if (takesSource && isNewKind && !input.src)
    throw new Problem('bad_input', `missing. A new ${type} needs it.`, `${field}.src`)
  const change = (['text', 'spec', 'edit', 'append'] as const).find((name) => input[name] !== undefined)
  if (change && current?.options.follows && input.follows === undefined)
    throw new Problem(
      'locked',
      `the card follows ${quote(String(current.options.follows))}, whose next save would replace this. Edit that file, or also give "follows": "" to stop following it.`,
      `${field}.${change}`,
    )
  if (input.spec && input.text)
    throw new Problem('bad_input', 'give it or "spec", not both.', `${field}.text`)
  const source = input.src === undefined ? undefined : await sources.of(type, input.src, `${field}.src`)

  const given = input.spec
    ? JSON.stringify(input.spec, null, JSON.stringify(input.spec).length > 2000 ? 0 : 2)
    : (input.text ?? source?.text)
  const start = given ?? (current ? await wholeTextOf(uploads, current) : '')
  const text = changedText(type, start, input, field)
  const textField = `${field}.${input.spec ? 'spec' : input.append ? 'append' : input.edit ? 'edit' : 'text'}`
  refuseLongText(text, textField)

  const stated = Object.entries(input).filter(([name, value]) => name in CARD_OPTIONS && value !== undefined)
  const options = {
    ...(!isNewKind && current?.options),
    ...source?.options,
    ...Object.fromEntries(stated),
  } as Options
  if (options.follows === '') delete options.follows
  const title = oneLine(input.title ?? current?.title ?? '')
  const file = source?.file ?? (isNewKind ? '' : current!.file)
  const isTitleCut =
    title.length === TITLE_LENGTH && input.title !== undefined && input.title.length > TITLE_LENGTH
  return {
    type,
    field: textField,
    content: { title, text, options },
    w: all.w,
    currentW: isNewKind ? undefined : current?.w,
    hasImage: type === 'webpage' && file !== '',
    file,
    repairs: [
      ...(source?.repairs ?? []),
      ...(isTitleCut ? [`the title → cut to ${TITLE_LENGTH} characters`] : []),
    ],
  }
}
