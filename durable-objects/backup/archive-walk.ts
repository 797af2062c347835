import { letOthersRun } from '../yielding.ts'
import { type Heading, readArchive } from './archive.ts'

/** Takes the lines of one section of an archive. */
export interface Sink {
  add(lines: string[]): Promise<void> | void
  close(): Promise<unknown>
}

/** Gives the sink for a section, or undefined to pass over it. */
export type OpenSection = (heading: Heading) => Promise<Sink | undefined> | Sink | undefined

export interface Contents {
  at: string
  boards: number
  uploads: number
}

/** How far a walk has come. `sections` are done, and `found` is what it has met. */
export interface WalkPlace {
  sections: number
  found: Contents
  isEnd?: boolean
}

export const START_OF_WALK: WalkPlace = { sections: 0, found: { at: '', boards: 0, uploads: 0 } }

/** A step ends after this many sections, or characters. */
const STEP = { sections: 25, length: 8_000_000 }

/**
 * Goes through an archive in steps. A gzip file can only be read from its start, so a walk that is made anew
 * first reads its way back, also in steps, and passes over the sections that are done.
 */
export class ArchiveWalk {
  private readonly pieces: AsyncGenerator<Heading | string[]>
  private readonly found = { ...START_OF_WALK.found }
  private headings = 0
  private sink: Sink | undefined

  constructor(
    bytes: AsyncIterable<Uint8Array>,
    private readonly open: OpenSection,
  ) {
    this.pieces = readArchive(bytes)
  }

  /** Returns `from` itself if no further section was finished. After it throws, the walk cannot be used again. */
  async step(from: WalkPlace): Promise<WalkPlace> {
    let [place, length] = [from, 0]
    while (place.sections - from.sections < STEP.sections && length < STEP.length) {
      const { done, value: piece } = await this.pieces.next()
      if (done) return { sections: this.headings, found: this.found, isEnd: true }
      if (Array.isArray(piece)) {
        for (const line of piece) length += line.length
        await this.sink?.add(piece)
        continue
      }
      await this.sink?.close()
      if (this.sink) await letOthersRun()
      if (this.headings > from.sections) place = { sections: this.headings, found: { ...this.found } }
      this.sink = this.headings++ < from.sections ? undefined : await this.open(piece)
      if (piece.part === 'drawroom') this.found.at = piece.at
      if (piece.part === 'board') this.found.boards++
      if (piece.part === 'upload') this.found.uploads++
    }
    return place
  }

  async close(): Promise<void> {
    await this.pieces.return(undefined)
  }
}
