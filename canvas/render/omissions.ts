import type { Omission } from '../../protocol/omissions.ts'
import { clip } from '../../protocol/wording.ts'

const WORDING = {
  image: 'an image that is on another site, damaged or too large',
  media: 'a video, an embed or a bookmark',
  browser: 'content that needs a browser, and has a picture once a person has seen it',
  letters: 'characters that the server has no font for',
  text: 'text past the limit of one picture',
  shape: 'a shape that is damaged, or past the limit of one picture',
}
const MOST_SHAPES = 10

export type OmissionKind = keyof typeof WORDING

/** Collects what a picture leaves out, shape by shape. */
export class Omissions {
  /** The name of the shape that is being drawn. */
  shape = ''
  private readonly found = new Map<OmissionKind, Set<string>>()

  add(kind: OmissionKind): void {
    const shapes = this.found.get(kind) ?? new Set()
    this.found.set(kind, shapes.add(this.shape))
  }

  get all(): Omission[] {
    return [...this.found].map(([kind, shapes]) => ({
      what: WORDING[kind],
      shapes: [...shapes].slice(0, MOST_SHAPES).map((name) => clip(name, 60)),
      ...(shapes.size > MOST_SHAPES && { more: shapes.size - MOST_SHAPES }),
    }))
  }
}
