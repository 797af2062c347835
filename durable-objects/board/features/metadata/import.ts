import type { TLShapeId } from 'tldraw'
import type { Actor } from '../../../../protocol/actor.ts'

export interface Import {
  actor: Actor
  /** The board's metadata becomes the file's. Otherwise the file only adds what the board lacks. */
  isExact: boolean
  /** The id that a shape of the file has on the board, if it is there. */
  idOf(shape: string): TLShapeId | undefined
}
