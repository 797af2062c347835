import type { Sql } from '../../sql.ts'
import { brief } from './brief.ts'
import { listCommands, removeCommand, setCommand } from './commands.ts'
import { createFolder, deleteFolder, restoreFolder, updateFolder } from './folders.ts'
import { graph } from './graph.ts'
import type { CatalogCaller } from './items.ts'
import { listKinds, removeKind, setKind } from './kinds.ts'
import { exportRelations, importRelations } from './relations-in-file.ts'
import { listRelations, relate, unrelate } from './relations.ts'
import { listReviews, review, trace } from './reviews.ts'
import { search } from './search.ts'
import { browse, describeBoard, fileBoard, thumbnail } from './filing.ts'
import { listWaiting } from './waiting.ts'
import { where } from './where.ts'

/** What the workspace answers from its own tables. Each is one transaction, and none wakes a board. */
export const CATALOG = {
  ...{ browse, describeBoard, thumbnail, fileBoard, search, brief },
  ...{ createFolder, updateFolder, deleteFolder, restoreFolder },
  ...{ listRelations, relate, unrelate, listKinds, setKind, removeKind, graph, trace, listReviews, review },
  ...{ setCommand, listCommands, removeCommand },
  ...{ where, exportRelations, importRelations },
  listWaiting,
} satisfies Record<string, (sql: Sql, input: never, caller: CatalogCaller) => unknown>

type Catalog = typeof CATALOG

export type CatalogOperation = keyof Catalog
export type CatalogInput<Name extends CatalogOperation> =
  Parameters<Catalog[Name]> extends [Sql, infer Input, ...unknown[]] ? Input : object
export type CatalogOutput<Name extends CatalogOperation> = ReturnType<Catalog[Name]>
