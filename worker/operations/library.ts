import type {
  CatalogInput,
  CatalogOperation,
  CatalogOutput,
} from '../../durable-objects/workspace/catalog/operations.ts'
import type { ImportedRelations } from '../../durable-objects/workspace/catalog/relations-in-file.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { sourceOf } from '../../protocol/operations/relations.ts'
import { unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { callerForWorkspace, invoke, onBoard, withoutKey, type Call, type Handler } from './call.ts'

export const callCatalog = async <Name extends CatalogOperation>(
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
      const isEdit = name === 'relate' || (reply as Partial<Output<'unrelate'>>).removed === true
      await invoke(withoutKey(call), board, 'announceRelations', { isEdit })
      return reply
    })

export const relate = onShape('relate')
export const unrelate = onShape('unrelate')

export const review: Handler<'review'> = (call, input) =>
  onBoard(call, async (board) => {
    const { record } = await invoke(withoutKey(call), board, 'findForLibrary', input)
    if (input.outcome === 'correct') await invoke(withoutKey(call), board, 'validateSource', { record })
    if (input.outcome !== 'refresh') return onShape('review')({ ...call, board }, input)
    const { evidence } = await callCatalog({ ...withoutKey(call), board }, 'trace', { shape: record })
    // Whoever reads this board's messages need not be one who may open the source, so it is named only as this board names it.
    const sources = evidence
      .filter(({ depth, changed }) => depth === 1 && changed)
      .map(sourceOf)
      .map(({ name = 'a shape', fate }) => ({ name, fate }))
    const { to } = await invoke(call, board, 'askToRefresh', { ...input, sources: sources.slice(0, 20) })
    return { ...(await callCatalog({ ...call, board }, 'review', { ...input, record, to })), asked: to }
  })

/** An import that is sent again with its key stores them only if the first did not. */
export async function storeRelations(call: Call, relations: ImportedRelations): Promise<void> {
  const { actor, key } = call.caller
  const caller = { actor, key: key && { ...key, value: `${key.value} relations of ${call.board}` } }
  await invoke(withoutKey(call), call.board, 'flushIndex', {})
  await callCatalog({ ...call, caller }, 'importRelations', relations)
  await invoke(withoutKey(call), call.board, 'announceRelations', {
    isEdit: Object.keys(relations.relations!).length > 0,
  })
}

/** A drag on the map should not wake each board, and only an agent can be restrained. */
export const fileBoard: Handler<'fileBoard'> = async (call, input) => {
  if (call.caller.actor.kind === 'agent') {
    const { id } = await callCatalog(withoutKey(call), 'describeBoard', {})
    await invoke(withoutKey(call), id, 'allowFiling', {})
  }
  const entry = await callCatalog(call, 'fileBoard', input)
  if (input.policy !== undefined)
    await invoke(withoutKey(call), entry.id, 'setPolicy', { text: input.policy })
  return { ...entry, policy: input.policy }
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
