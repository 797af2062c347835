import type { Input } from '../protocol/operations.ts'
import type { Outcome } from '../protocol/problem.ts'
import type { DrawRequest } from './draw/draw.ts'
import type { BoardCopy, DrawnOnCopy } from './draw/on-copy.ts'
import type { Drawing } from './formats/read-tldr.ts'
import type { PictureRequest } from './render/render-svg.tsx'
import type { ScriptRun } from './script/run-script.ts'

/** What the studio does for the worker. It keeps nothing between calls. */
export interface StudioApi {
  draw(request: DrawRequest, copy: BoardCopy): Promise<Outcome<DrawnOnCopy>>
  exec(input: Input<'exec'>, copy: BoardCopy): Promise<Outcome<ScriptRun>>
  readTldr(json: string): Promise<Outcome<Drawing>>
  svg(request: PictureRequest): Promise<string>
  /** `scale` is pixels per page pixel. */
  png(request: PictureRequest, scale: number): Promise<Uint8Array<ArrayBuffer>>
}
