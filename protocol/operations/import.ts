import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { CARD_OPTIONS, CARD_TYPES } from '../cards.ts'
import { contract } from '../contract.ts'
import { DRAWING_KINDS } from '../file-formats.ts'
import { LIMITS } from '../limits.ts'
import { drawContracts, shapeRef } from './draw.ts'

export const IMPORT_KINDS = [
  ...new Set(['tldr', ...DRAWING_KINDS, 'mermaid', 'diagram', 'image', 'video', ...CARD_TYPES] as const),
]

const { diagram, page, expect } = drawContracts.draw.input.shape

export const importContracts = {
  import: contract({
    description:
      'Add a file to a board: a tldraw, Excalidraw, draw.io or JSON Canvas drawing, a Mermaid or Graphviz diagram, an image, a video, ' +
      'or any other file as a card. Kind "mermaid" draws the fences of a Markdown file, and "diagram" an SQL schema, ' +
      'a Compose file or Kubernetes manifests. It goes beside what is there.',
    route: 'POST /api/boards/{board}/import',
    runsOn: 'worker',
    role: 'editor',
    serial: true,
    heavy: true,
    consumes: ['application/octet-stream'],
    input: z.strictObject({
      name: singleLine(255).describe("The file's name. Its extension says what it is, unless `kind` does"),
      kind: z.enum(IMPORT_KINDS).optional(),
      content: z
        .string()
        .max(LIMITS.requestBytes)
        .optional()
        .describe("The file's text, for a caller that cannot send a body"),
      id: shapeRef
        .optional()
        .describe("A card's or an image's id. A shape that has it gets this file in place"),
      in: shapeRef.optional().describe('The frame that a card or an image goes in'),
      follows: CARD_OPTIONS.follows,
      diagram,
      page,
      replace: z.boolean().optional().describe('The board becomes this .tldr file, with its ids'),
      expect: expect.describe('With `replace`, a clock: 409 if the board has changed since'),
      updatedAt: z.iso.datetime().optional().describe("With `replace`: 409 if this is no longer the board's"),
    }),
    output: drawContracts.draw.output,
    example: { name: 'board.tldr' },
    exampleFile: 'board.tldr',
  }),
}
