import type {
  CatalogInput,
  CatalogOperation,
  CatalogOutput,
} from '../../durable-objects/workspace/catalog/operations.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { callerForWorkspace, invoke, onBoard, withoutKey, type Call } from './call.ts'

const callCatalog = async <Name extends CatalogOperation>(
  call: Call,
  name: Name,
  input: CatalogInput<Name>,
): Promise<CatalogOutput<Name>> =>
  unwrap(
    await workspaceOf(call.env).callCatalog(
      callerForWorkspace(call),
      { board: call.board, scope: call.scope, origin: call.origin },
      name,
      input,
    ),
  )

const inLibrary =
  <Name extends CatalogOperation>(name: Name) =>
  (call: Call, input: CatalogInput<Name>): Promise<CatalogOutput<Name>> =>
    callCatalog(call, name, input)

/** The library is some seconds behind, and a caller may well connect to a card that it has just drawn. */
async function catchUpWith(call: Call, target: string): Promise<void> {
  const focus = target.replace(/^\[\[|#[^#]*$/g, '')
  const found = await callCatalog(withoutKey(call), 'graph', {
    focus,
    depth: 1,
    cards: false,
    budget: 50,
  }).catch(() => undefined)
  if (found) await invoke({ ...withoutKey(call), news: {} }, found.nodes[0]!.board, 'flushIndex', {})
}

const onShape =
  <Name extends 'relate' | 'unrelate' | 'review'>(name: Name) =>
  (call: Call, input: Input<Name> & { shape: string; to?: string }): Promise<CatalogOutput<Name>> =>
    onBoard(call, async (board) => {
      const found = await invoke(withoutKey(call), board, 'findForLibrary', input)
      if (name === 'relate' && input.to) await catchUpWith({ ...call, board }, input.to)
      const reply = await callCatalog({ ...call, board }, name, { ...input, ...found } as never)
      await invoke(withoutKey(call), board, 'announceRelations', {})
      return reply
    })

const review = (call: Call, input: Input<'review'>): Promise<Output<'review'>> =>
  onBoard(call, async (board) => {
    if (input.outcome !== 'refresh') return onShape('review')({ ...call, board }, input)
    const { record } = await invoke(withoutKey(call), board, 'findForLibrary', input)
    const { evidence } = await callCatalog({ ...withoutKey(call), board }, 'trace', { shape: record })
    // Whoever reads this board's messages need not be one who may open the source, so it is named only as this board names it.
    const sources = evidence.flatMap(({ depth, changed, target, to }) =>
      depth === 1 && changed ? (target ?? to?.shape ?? []) : [],
    )
    const { to } = await invoke(call, board, 'askToRefresh', { ...input, sources: sources.slice(0, 20) })
    return { ...(await callCatalog({ ...call, board }, 'review', { ...input, record })), asked: to }
  })

/** A drag on the map should not wake each board, and only an agent can be restrained. */
const fileBoard = async (call: Call, input: Input<'fileBoard'>): Promise<Output<'fileBoard'>> => {
  if (call.caller.actor.kind === 'agent')
    await invoke(
      withoutKey(call),
      (await callCatalog(withoutKey(call), 'describeBoard', {})).id,
      'allowFiling',
      {},
    )
  return callCatalog(call, 'fileBoard', input)
}

export const LIBRARY_HANDLERS = {
  browse: inLibrary('browse'),
  describeBoard: inLibrary('describeBoard'),
  thumbnail: inLibrary('thumbnail'),
  createFolder: inLibrary('createFolder'),
  updateFolder: inLibrary('updateFolder'),
  deleteFolder: inLibrary('deleteFolder'),
  restoreFolder: inLibrary('restoreFolder'),
  search: inLibrary('search'),
  brief: inLibrary('brief'),
  listRelations: inLibrary('listRelations'),
  listKinds: inLibrary('listKinds'),
  setKind: inLibrary('setKind'),
  removeKind: inLibrary('removeKind'),
  graph: inLibrary('graph'),
  trace: inLibrary('trace'),
  listReviews: inLibrary('listReviews'),
  relate: onShape('relate'),
  unrelate: onShape('unrelate'),
  review,
  fileBoard,
}

/** What to tell whoever has just written these links of those that lead nowhere. */
export async function notesOnLinks(call: Call, board: string, shapes: string[]): Promise<string[]> {
  await invoke(withoutKey(call), board, 'flushIndex', {})
  const { relations } = await callCatalog({ ...withoutKey(call), board }, 'listRelations', {})
  return relations
    .filter(({ by, shape, status }) => by === 'text' && status !== 'found' && shapes.includes(shape))
    .map(
      ({ shape, target, status }) =>
        `the link to ${quote(target!)} in ${shape} is ${status}; it binds once one board or card has that name`,
    )
}
