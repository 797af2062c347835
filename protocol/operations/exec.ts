import { z } from 'zod'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { drawContracts } from './draw.ts'
import { pageRef } from './read.ts'

export const execContracts = {
  exec: contract({
    description:
      "Run JavaScript on tldraw's real Editor, for what draw cannot do. `code` is a function body with editor, " +
      'toRichText and createShapeId in scope; shape ids may be the short ones. Its return value and logs come ' +
      'back, and its changes are one batch. help searches the API.',
    route: 'POST /api/boards/{board}/exec',
    runsOn: 'worker',
    serial: true,
    role: 'editor',
    heavy: true,
    input: z.strictObject({ code: z.string().min(1).max(LIMITS.scriptLength), page: pageRef }),
    output: drawContracts.draw.output.extend({ result: z.unknown(), logs: z.array(z.string()) }),
    example: { code: 'return editor.getCurrentPageShapes().length' },
  }),
}
