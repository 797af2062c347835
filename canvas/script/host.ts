import api from 'generated/editor-api.json'
import {
  Box,
  createBindingId,
  type Editor,
  Geometry2d,
  getArrowBindings,
  Mat,
  type TLArrowShape,
  type TLRichText,
  type TLShapeId,
  toRichText,
  uniqueId,
  Vec,
} from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { clip, didYouMean } from '../../protocol/wording.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import type { Guest, Host } from './sandbox.ts'
import { needReach } from './reach.ts'
import type { CopiedBoard } from '../editor/board-copy.ts'
import type { ShortIds } from './short-ids.ts'
import { TAG, wireOf } from './wire.ts'

const SIGNATURES = new Map(
  api.filter(({ kind }) => kind === 'method').map(({ name, signature }) => [name, signature]),
)
const STORE_METHODS = ['get', 'has', 'allRecords', 'put', 'remove', 'update']

/** What the editor's work costs a script, in QuickJS steps. Calibrated so that equal steps take about equal time. */
const STEPS = { call: 9000, character: 12, recordWritten: 55_000 }
/** The extra steps per shape on the board. Creating a shape, or finding one by position, scans them all. */
const stepsPerShape = (name: string): number =>
  /createShape|AtPoint|Over|Adjacent/.test(name) ? 400 : /^(editor|store)\.(?!get|has|is)/.test(name) ? 35 : 3

type Callable = (...args: unknown[]) => unknown

/** What a script can reach: the editor's listed methods, a few of the store's, and the helpers. Only data goes back. */
export function hostOf(board: CopiedBoard, editor: Editor, ids: ShortIds, logs: string[]): Host {
  let guest: Guest
  const wire = wireOf(
    { Box, Vec, Mat },
    (value) => {
      if (value === editor) return { [TAG]: 'editor' }
      if (!(value instanceof Geometry2d)) return undefined
      const { bounds, center, vertices, isClosed, isFilled, area, length } = value
      return { bounds, center, vertices, isClosed, isFilled, area, length }
    },
    ({ value }) =>
      (...args: unknown[]) =>
        wire.decode(guest.callback(Number(value), wire.encode(args))),
  )
  const helpers: Record<string, (...args: never[]) => unknown> = {
    toRichText: (text: unknown) => toRichText(String(text)),
    toPlainText: (richText: TLRichText) => plainTextOf(richText),
    createShapeId: (name?: unknown) => ids.idOf(name === undefined ? `s${uniqueId(7)}` : String(name)),
    createBindingId: (name?: string) => createBindingId(name),
    shortId: (shape: TLShapeId | { id: TLShapeId }) =>
      ids.nameOf(typeof shape === 'string' ? shape : shape.id),
    getArrowBindings(arrow: string | TLArrowShape) {
      const id = ids.idOf(typeof arrow === 'string' ? arrow : arrow.id)
      board.needRecord(id)
      return getArrowBindings(editor, editor.getShape(id)!)
    },
    log: (line: unknown) => void (logs.length < LIMITS.scriptLogs && logs.push(clip(String(line), 2000))),
  }

  const call = (name: string, args: unknown[]): unknown => {
    if (Object.hasOwn(helpers, name)) return (helpers[name] as Callable)(...args)
    const [owner, method = ''] = name.split('.')
    const reached = (given: unknown[]): unknown[] => (needReach(board, editor, name, given), given)
    if (owner === 'store' && STORE_METHODS.includes(method))
      return (editor.store[method as 'get'] as Callable)(...reached(args))
    const signature = owner === 'editor' ? SIGNATURES.get(method) : undefined
    if (signature)
      return (editor[method as 'run'] as Callable)(...reached(ids.resolve(method, signature, args)))
    throw new Error(
      `it is not available to scripts.${didYouMean(method, owner === 'store' ? STORE_METHODS : [...SIGNATURES.keys()])}`,
    )
  }

  const charge = <T>(record: T): T => (guest.spend(STEPS.recordWritten), record)
  for (const type of ['shape', 'binding', 'page', 'asset'] as const) {
    editor.sideEffects.registerBeforeCreateHandler(type, charge)
    editor.sideEffects.registerBeforeChangeHandler(type, (_before, after) => charge(after))
  }
  const shapes = editor.store.query.ids('shape')

  return (name, args, caller) => {
    guest = caller
    guest.spend(STEPS.call + args.length * STEPS.character + shapes.get().size * stepsPerShape(name))
    let reply: string
    try {
      reply = wire.encode({ value: call(name, Array.from(wire.decode(args) as ArrayLike<unknown>)) })
    } catch (error) {
      reply = wire.encode({ error: `${name}: ${error instanceof Error ? error.message : String(error)}` })
    }
    // A script that needs more of the board ends here, and is run again on a larger copy.
    guest.spend(board.isLacking ? Infinity : reply.length * STEPS.character)
    return reply
  }
}
