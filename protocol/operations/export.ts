import { z } from 'zod'
import { contract } from '../contract.ts'
import type { Omission } from '../omissions.ts'
import { THEME_NAMES } from '../themes.ts'
import { pageRef, shapeRefs } from './read.ts'

export const MEDIA_TYPES = {
  png: 'image/png',
  svg: 'image/svg+xml',
  tldr: 'application/vnd.tldraw+json',
  mermaid: 'text/vnd.mermaid; charset=utf-8',
  html: 'text/html; charset=utf-8',
  excalidraw: 'application/vnd.excalidraw+json',
  drawio: 'application/vnd.jgraph.mxfile',
} as const

export interface ExportedFile<Bytes = Uint8Array> {
  name: string
  type: string
  bytes: Bytes
  /** What a picture shows, and its lints, for a caller who cannot see it. */
  caption?: string
  omissions?: Omission[]
}

/** A file that may be too large to hold. */
export type StreamedFile = ExportedFile<Uint8Array | { length: number; stream: ReadableStream<Uint8Array> }>

const subject = {
  ids: shapeRefs.describe('Only these'),
  page: pageRef,
  theme: z.enum(THEME_NAMES).optional(),
}

const followed = z.boolean().optional().describe('HTML: put in the contents of followed files')

export const exportContracts = {
  look: contract({
    description: 'See a page (by default the first) or some shapes as a PNG, with lints.',
    route: 'GET /api/boards/{board}/look',
    runsOn: 'worker',
    role: 'viewer',
    heavy: true,
    input: z.strictObject(subject),
    output: z.custom<ExportedFile>(),
    produces: [MEDIA_TYPES.png],
    exampleFile: 'board.png',
  }),

  export: contract({
    description:
      'Export a picture of a page or of some shapes, their graph as Mermaid, or a .tldr, Excalidraw, draw.io or HTML file, which by default holds every page.',
    route: 'GET /api/boards/{board}/export',
    runsOn: 'worker',
    role: 'viewer',
    heavy: true,
    input: z.strictObject({
      format: z.enum(Object.keys(MEDIA_TYPES) as [keyof typeof MEDIA_TYPES]).default('png'),
      ...subject,
      scale: z.number().min(0.1).max(4).optional().describe('PNG pixels per page pixel'),
      shrink: z.boolean().optional().describe('PNG: lower a scale that is too large, and do not refuse it'),
      background: z.boolean().optional().describe('PNG, SVG: false for a transparent one'),
      view: z
        .string()
        .regex(/^(-?\d{1,8}(\.\d+)?,){2}[1-9]\d{0,7}(\.\d+)?,[1-9]\d{0,7}(\.\d+)?$/, 'must be "x,y,w,h"')
        .optional()
        .describe('PNG, SVG: just this area, "x,y,w,h"'),
      compare: pageRef.describe(
        'PNG, SVG: a snapshot, to show beside the board with what has changed marked',
      ),
      compareTo: pageRef.describe('A later snapshot, in place of the board'),
      captures: z
        .boolean()
        .optional()
        .describe("false leaves out the cards' screenshots, which a clone lacks"),
      followed,
    }),
    output: z.custom<StreamedFile>(),
    produces: Object.values(MEDIA_TYPES),
    example: { format: 'tldr' },
    exampleFile: 'board.tldr',
  }),

  previewExport: contract({
    description: 'Say what an HTML export would hold, and what it would leave out.',
    route: 'GET /api/boards/{board}/export/preview',
    runsOn: 'worker',
    role: 'viewer',
    input: z.strictObject({ ids: subject.ids, page: pageRef, followed }),
    output: z.object({
      pages: z.array(z.object({ name: z.string(), shapes: z.number() })),
      tours: z.array(z.string()),
      cards: z.number(),
      images: z.number(),
      tasks: z.number().describe('That task boards show'),
      comments: z.number().describe('On diffs'),
      files: z.array(z.string()).describe('Followed files whose contents go in'),
      leftOut: z.array(z.string()).describe('Followed files whose contents do not'),
    }),
  }),
}
