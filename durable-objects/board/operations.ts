import type { Caller } from '../replies.ts'
import { exec, importDrawing } from './operations/apply.ts'
import { changes } from './operations/changes.ts'
import { draw } from './operations/draw.ts'
import { original } from './operations/duplicate.ts'
import { destroy, rename, summary } from './operations/manage.ts'
import { file, mermaid, picture, scene, shapes } from './operations/read.ts'
import type { Parts } from './parts.ts'

/** What a board does for the worker and the workspace. */
export const BOARD_OPERATIONS = {
  summary,
  rename,
  destroy,
  original,
  draw,
  scene,
  shapes,
  changes,
  picture,
  file,
  mermaid,
  importDrawing,
  exec,
} satisfies Record<string, (parts: Parts, input: never, caller: Caller) => unknown>

type Operations = typeof BOARD_OPERATIONS

export type BoardOperation = keyof Operations
export type BoardInput<Name extends BoardOperation> =
  Parameters<Operations[Name]> extends [Parts, infer Input, ...unknown[]] ? Input : object
export type BoardOutput<Name extends BoardOperation> = Awaited<ReturnType<Operations[Name]>>
