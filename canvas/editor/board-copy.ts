import {
  isPageId,
  isShapeId,
  type IndexKey,
  type TLPageId,
  type TLParentId,
  type TLRecord,
  type TLShapeId,
} from 'tldraw'
import { type Outcome, Problem, settle } from '../../protocol/problem.ts'
import type { Rect } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import { Outline } from '../outline/outline.ts'
import { type Source, sourceOf } from './source.ts'

/** The part of a board that a job in the studio is likely to need. Every record that is on no page is in it. */
export interface BoardCopy {
  records: TLRecord[]
  /** Of each shape in `records`, and of each on the `outlined` pages. */
  entries: Entry[]
  /** The pages that have all their records here. They are `outlined` too. */
  whole: TLPageId[]
  outlined: TLPageId[]
  /** Shapes on other pages that have all their children and bindings here. */
  opened: TLShapeId[]
}

/** The outcome counts only if the copy lacked no page, and the board has none of what was missed. */
export interface DoneOnCopy<Result> {
  outcome: Outcome<Result>
  lacks: TLPageId[]
  /** The names and record ids that the job looked for in vain. Most are those of its new shapes. */
  missed: string[]
}

/** Reads a copy as if it were the board, and notes where it cannot. */
export class CopiedBoard {
  readonly outline: Outline
  readonly source: Source
  private readonly lacks = new Set<TLPageId>()
  private readonly missed = new Set<string>()
  private readonly stored: Source
  private readonly opened: Set<string>

  private constructor(private readonly copy: BoardCopy) {
    const stored = (this.stored = sourceOf(copy.records))
    this.opened = new Set(copy.opened)
    this.outline = new CopiedOutline(
      copy.entries,
      (name) => this.missed.add(name),
      (page) => copy.outlined.includes(page) || this.needPages([page]),
    )
    this.source = {
      pages: stored.pages,
      get: (id) => stored.get(id) ?? (this.needRecord(id), undefined),
      childIds: (parent) => {
        if (isPageId(parent)) this.needPages([parent])
        else this.needRecord(parent)
        return stored.childIds(parent)
      },
      bindingsOf: (id) => {
        const shape = stored.get(id)
        // An arrow is never copied without its bindings.
        if (shape?.typeName !== 'shape' || shape.type !== 'arrow') this.needRecord(id)
        return stored.bindingsOf(id)
      },
    }
  }

  static async run<Result>(
    copy: BoardCopy,
    job: (board: CopiedBoard) => Promise<Result>,
  ): Promise<DoneOnCopy<Result>> {
    const board = new CopiedBoard(copy)
    const outcome = await settle(() =>
      job(board).catch((error: unknown) => Promise.reject(board.isLacking ? lacking() : error)),
    )
    return { outcome, lacks: [...board.lacks], missed: [...board.missed] }
  }

  get isLacking(): boolean {
    return this.lacks.size > 0
  }

  /** Throws unless each of these pages is whole in the copy, or is new. */
  needPages(pages: TLPageId[]): void {
    for (const page of pages)
      if (this.stored.get(page) && !this.copy.whole.includes(page)) this.lacks.add(page)
    if (this.isLacking) throw lacking()
  }

  /** Throws if this is a shape that the copy knows of, but cannot edit. */
  needRecord(id: string): void {
    if (this.opened.has(id)) return
    const page = this.pageOf(id)
    if (page) this.needPages([page])
    else if (!this.stored.get(id)) this.missed.add(id)
  }

  /** Where a shape was when it was copied. */
  pageOf(id: string): TLPageId | undefined {
    if (!isShapeId(id)) return undefined
    const { outline } = this
    return (outline.earlier.has(id) ? outline.earlier.get(id) : outline.get(id))?.page
  }
}

const lacking = (): Problem => new Problem('unavailable', 'The copy lacks a page.')

class CopiedOutline extends Outline {
  constructor(
    entries: Entry[],
    private readonly onMiss: (name: string) => unknown,
    private readonly needPage: (page: TLPageId) => unknown,
  ) {
    super(entries)
  }

  override named(name: string): Entry | undefined {
    return super.named(name) ?? void this.onMiss(name)
  }

  override get(id: TLParentId | undefined): Entry | undefined {
    return super.get(id) ?? void (isShapeId(id) && this.onMiss(id))
  }

  override childrenOf(parent: TLParentId): Entry[] {
    if (isPageId(parent)) this.needPage(parent)
    return super.childrenOf(parent)
  }

  override topOf(parent: TLParentId): IndexKey | undefined {
    if (isPageId(parent)) this.needPage(parent)
    return super.topOf(parent)
  }

  override near(page: TLPageId, area: Rect): Entry[] {
    this.needPage(page)
    return super.near(page, area)
  }

  override boundsOf(page: TLPageId): Rect | undefined {
    this.needPage(page)
    return super.boundsOf(page)
  }
}
