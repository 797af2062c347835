import type { TLShape } from '@tldraw/tlschema'
import { isFileCard } from '../../protocol/cards.ts'
import { isRecord } from '../../protocol/json-schema.ts'
import { linkOf, parseSource, placeInProject, type SourcePlace } from '../../protocol/links.ts'
import { sourceKeyOf, type Stamp } from '../../protocol/metadata.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { failureOf } from '../failure.ts'
import type { Card } from '../merge/describe-shape.ts'
import { type Drawing, metadataOf, recordsOf } from '../mirror/drawing.ts'
import { type Excerpt, excerptAt } from './excerpt.ts'
import { ProjectFiles } from './project-files.ts'
import { printOf } from './stamps.ts'

/** One way in which a board leans on the project: a shape's link, a card that follows a file, or a diagram drawn from one. */
export interface Use {
  kind: 'link' | 'follows' | 'diagram'
  /** The shape's record id, or the diagram's name. */
  owner: string
  shape?: TLShape
  link: string
  /** As the board's file has it. */
  validated?: Stamp
}

export interface Finding extends Use {
  /** Missing if there is a `fault`. */
  now?: Excerpt
  fault?: string
}

export const keyOf = ({ kind, owner }: Use): string => sourceKeyOf(kind, owner)
export const cardIn = (shape: TLShape | undefined): Card | undefined =>
  isRecord(shape?.meta?.drawroomCard) ? (shape.meta.drawroomCard as unknown as Card) : undefined

export function usesIn(drawing: Drawing): Use[] {
  const { sources = {} } = metadataOf(drawing)
  const shapes = recordsOf(drawing).filter((record) => record.typeName === 'shape')
  const uses = shapes.flatMap((shape): Use[] => {
    const [link, follows] = [linkOf(shape), String(cardIn(shape)?.options?.follows ?? '')]
    return [
      ...(placeInProject(link) && link !== follows
        ? [{ kind: 'link', owner: shape.id, shape, link: link! } as const]
        : []),
      // `drawroom follow` also takes files from outside the project, which a clone does not have.
      ...(parseSource(follows) ? [{ kind: 'follows', owner: shape.id, shape, link: follows } as const] : []),
    ]
  })
  for (const [key, { link }] of Object.entries(sources)) {
    const owner = /^diagram (.*)/.exec(key)?.[1]
    const isDrawn =
      owner && shapes.some(({ id, meta }) => meta?.diagram === owner || id === recordIdOf(owner))
    if (isDrawn && parseSource(link)) uses.push({ kind: 'diagram', owner, link })
  }
  return uses.map((use) => ({
    ...use,
    validated: sources[keyOf(use)]?.link === use.link ? sources[keyOf(use)] : undefined,
  }))
}

/** A fingerprint of a card's text. It is also that of its file's, though a table or a diff is stored in a form of its own. */
export function printOfCard({ type }: Card, text: string): string {
  const gist =
    type === 'table' ? text.replace(/[\s",;|]+/g, '') : type === 'diff' ? text.replace(/^@@.*/gm, '') : text
  return printOf(gist.split('\n'))
}

export function inspect(files: ProjectFiles, use: Use, place: SourcePlace = parseSource(use.link)!): Finding {
  try {
    const now = excerptAt(files, place, use.validated)
    if (use.kind === 'follows' && now.text !== undefined)
      now.stamp.print = printOfCard(cardIn(use.shape)!, now.text)
    return { ...use, now }
  } catch (error) {
    return { ...use, fault: failureOf(error).message }
  }
}

export function inspectAll(root: string, uses: Use[]): Finding[] {
  const files = new ProjectFiles(
    root,
    uses.map(({ link }) => parseSource(link)!.path),
  )
  return uses.map((use) => inspect(files, use))
}

/** Whether a card or a diagram no longer shows what its file holds. */
export function isStale({ kind, shape, validated, now }: Finding): boolean {
  if (kind === 'link' || now?.text === undefined) return false
  const card = cardIn(shape)
  if (!card) return validated?.print !== now.stamp.print
  return !isFileCard(card.type) && printOfCard(card, card.text) !== now.stamp.print
}
