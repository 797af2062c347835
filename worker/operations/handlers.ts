import {
  runsOn,
  type Input,
  type OperationName,
  type OperationOn,
  type Output,
} from '../../protocol/operations.ts'
import { Problem } from '../../protocol/problem.ts'
import * as access from './access.ts'
import * as backups from './backups.ts'
import * as boards from './boards.ts'
import * as cards from './cards.ts'
import { invokeOnBoard, onBoard, type Call, type Handler } from './call.ts'
import { draw, exec, makeReal, splitWork } from './draw.ts'
import { exportBoard, look } from './export.ts'
import { exportHtml, previewExport } from './export-html.ts'
import { help } from './help.ts'
import { importFile } from './import.ts'
import { listJobs } from './jobs.ts'
import { callCatalog, fileBoard, relate, review, unrelate } from './library.ts'
import { previewSource } from './preview-source.ts'
import * as members from './members.ts'
import * as steering from './steering.ts'
import { exportTldr } from '../tldr/export-tldr.ts'

const HANDLERS: { [Name in OperationOn<'worker'>]: Handler<Name> } = {
  ...boards,
  draw,
  look,
  export(call, input) {
    if (
      (input.compare ?? input.compareTo) &&
      (!input.compare || input.ids?.length || !['png', 'svg'].includes(input.format))
    )
      throw new Problem(
        'bad_input',
        'it names a snapshot, and gives a whole page as a PNG or an SVG.',
        'compare',
      )
    if (input.format === 'tldr')
      return onBoard(call, (id) => exportTldr(call, id, { ids: input.ids, page: input.page }))
    return input.format === 'html' ? exportHtml(call, input) : exportBoard(call, input)
  },
  previewExport,
  previewSource,
  import: importFile,
  exec,
  help,
  ...access,
  ...members,
  ...steering,
  ...cards,
  ...{ relate, unrelate, review, fileBoard },
  ...backups,
  listJobs,
  createFairy: (call, input) => invokeOnBoard(call, 'createFairy', { ...input, origin: call.origin }),
  addToolServer: (call, input) => invokeOnBoard(call, 'addToolServer', { ...input, origin: call.origin }),
  makeReal,
  runFlow: (call, input) => invokeOnBoard(call, 'runFlow', { ...input, origin: call.origin }),
  generateImage: async (call, input) => (await import('./image.ts')).generateImage(call, input),
  splitWork,
}

export async function handle<Name extends OperationName>(
  call: Call,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const operation: OperationName = name
  if (runsOn('board', operation))
    return (await invokeOnBoard(call, operation, input as never)) as Output<Name>
  if (runsOn('workspace', operation))
    return (await callCatalog(call, operation, input as never)) as Output<Name>
  return (await HANDLERS[operation](call, input as never)) as Output<Name>
}
