import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { CARD_TYPES } from '../cards.ts'
import { COMMAND_NAME } from '../commands.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { uploadId } from '../uploads.ts'
import { commentNotes, commentText, diffSide } from './comments.ts'
import { DIRECTOR, prose } from './common.ts'
import { shapeRef } from './draw.ts'
import type { StreamedFile } from './export.ts'

const CARD = '/api/boards/{board}/cards/{id}'
const card = z.strictObject({ id: shapeRef.describe("The card's id") })
const options = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
const sent = z.object({ id: z.string().describe('The id of the message, task or ask') })

const comment = z.object({
  thread: z.string(),
  path: z.string(),
  line: z.number(),
  side: diffSide,
  code: z.string().describe('The line as it was then'),
  text: z.string(),
  by: z.string(),
  message: z.string().describe('The message that told the agent, or `m0`'),
  replies: z.array(z.object({ by: z.string(), text: z.string() })),
})

export type CardComment = z.infer<typeof comment>

const offset = z.int().min(0).max(LIMITS.cardLength)
const textChanges = z.array(z.strictObject({ from: offset, to: offset, insert: z.string() }))
const textVersion = z.strictObject({
  text: z.string().max(LIMITS.cardHead),
  whole: z.union([z.literal(''), uploadId]).describe('The upload that has all of a long text'),
})

export type TextVersion = z.infer<typeof textVersion>

const version = z.string().max(100).describe("The first 32 hex digits of the SHA-256 hash of the page's text")

export const cardContracts = {
  getCard: contract({
    role: 'viewer',
    description: 'Read a card with the whole of its text, as JSON.',
    route: `GET ${CARD}`,
    runsOn: 'worker',
    input: card,
    output: z.object({
      id: z.string(),
      type: z.enum(CARD_TYPES),
      title: z.string(),
      summary: z.string(),
      text: z.string(),
      options,
    }),
    example: { id: '$DIFF_ID' },
  }),

  downloadCard: contract({
    role: 'viewer',
    description:
      'Download a card as a file. A table is CSV that no spreadsheet takes a formula from, and an app one HTML page that works offline.',
    route: `GET ${CARD}/file`,
    runsOn: 'worker',
    heavy: true,
    input: card,
    output: z.custom<StreamedFile>(),
    produces: ['application/octet-stream'],
    example: { id: '$DIFF_ID' },
    exampleFile: 'fix.diff',
  }),

  prepareCard: contract({
    role: 'editor',
    personOnly: true,
    heavy: true,
    description: "Turn a file into a card's record props, for a tab to place. It draws nothing.",
    route: 'POST /api/boards/{board}/cards',
    runsOn: 'worker',
    consumes: ['application/octet-stream'],
    input: z.strictObject({ name: singleLine(255), kind: z.enum(CARD_TYPES).optional() }),
    output: z.object({
      type: z.enum(CARD_TYPES),
      props: z.record(z.string(), z.unknown()),
      repairs: z.array(z.string()),
    }),
    example: { name: 'fix.diff' },
    exampleFile: 'fix.diff',
  }),

  commentOnCard: contract({
    ...DIRECTOR,
    description:
      'Start a thread on a line of a diff. The agent that made the card is told, or else all agents.',
    route: `POST ${CARD}/comments`,
    input: card.extend({
      path: z.string().max(1000).describe("The file's path in the diff"),
      line: z.int().min(1),
      side: diffSide.default('new'),
      code: z.string().max(1000).default('').describe('The line, for the agent to find it by'),
      text: commentText,
    }),
    output: z.object({ id: comment.shape.message, thread: z.string(), notes: commentNotes }),
    example: { id: '$DIFF_ID', path: 'pay.ts', line: 1, text: 'Why three?' },
  }),

  getCardState: contract({
    role: 'viewer',
    description:
      'Read what the board keeps beside a card: the open threads on its lines if it is a diff, its permission and its last capture.',
    route: `GET ${CARD}/state`,
    passive: true,
    input: card,
    output: z.object({
      comments: z.array(comment),
      allowed: z.object({ by: z.string(), version: z.string() }).optional(),
      captured: z.string().optional().describe('What the card was like when it was last captured'),
    }),
    example: { id: '$DIFF_ID' },
  }),

  editCard: contract({
    role: 'editor',
    personOnly: true,
    exact: true,
    description:
      "Merge a person's typing into a card, beside what others have changed since the version that they had.",
    route: `POST ${CARD}/edits`,
    serial: true,
    input: card.extend({
      part: z.enum(['text', 'title']),
      base: textVersion.describe("The version that was edited, as the card's record had it"),
      changes: textChanges.describe('By UTF-16 offsets in that version. With none, it only reads'),
      typist: singleLine(60).describe('The same for all edits from one editor'),
      edit: z.int().min(0).describe("Its number among that typist's. A repeat changes nothing more"),
    }),
    output: z.object({
      version: textVersion,
      changes: textChanges.describe("Others' changes, which lead from the edited text to that version"),
    }),
    example: {
      id: '$PANEL_ID',
      part: 'title',
      base: { text: '', whole: '' },
      changes: [{ from: 0, to: 0, insert: 'Draft: ' }],
      typist: 'script',
      edit: 0,
    },
  }),

  submitCard: contract({
    ...DIRECTOR,
    personOnly: true,
    exact: true,
    description: "Send a panel's values to the agent that made it, or else to all agents.",
    route: `POST ${CARD}/submissions`,
    input: card.extend({
      button: singleLine(200).optional(),
      values: z
        .string()
        .max(LIMITS.messageLength - 1000)
        .describe('JSON'),
      command: z.string().regex(COMMAND_NAME).optional().describe('The name of a command to run with them'),
    }),
    output: sent,
    example: { id: '$PANEL_ID', values: '{"region":"eu"}' },
  }),

  requestImport: contract({
    ...DIRECTOR,
    personOnly: true,
    description:
      'Ask an agent to turn a file or code card into cards or a diagram, in a new frame that is named after the file.',
    route: `POST ${CARD}/imports`,
    runsOn: 'worker',
    input: card,
    output: sent.extend({ frame: z.string() }),
    example: { id: '$FILE_ID' },
  }),

  allowCard: contract({
    ...DIRECTOR,
    personOnly: true,
    exact: true,
    description:
      'Let an html or app card, as it is now, send messages, tasks and asks. With no `version`, stop it.',
    route: `PUT ${CARD}/permission`,
    input: card.extend({ version: version.optional() }),
    output: z.object({ allowed: z.boolean() }),
    example: { id: '$PAGE_ID', version: '$VERSION' },
  }),

  actAsCard: contract({
    ...DIRECTOR,
    personOnly: true,
    exact: true,
    description: "Pass on what an allowed html or app card sends. It goes under the card's name.",
    route: `POST ${CARD}/actions`,
    input: card.extend({
      version,
      action: z.enum(['message', 'task', 'ask']),
      text: prose,
      options: z.array(singleLine(200)).max(12).optional().describe('Of an ask'),
    }),
    output: sent,
    example: { id: '$PAGE_ID', version: '$VERSION', action: 'message', text: 'Clicked' },
  }),

  reportCardError: contract({
    role: 'editor',
    personOnly: true,
    exact: true,
    description:
      'Record the error that an app card met in a browser. The agent that wrote it is told, once for each version.',
    route: `PUT ${CARD}/error`,
    input: card.extend({ version, message: z.string().min(1).max(1000) }),
    output: z.object({}),
    example: { id: '$APP_ID', version: '$VERSION', message: 'Line 3: rows is undefined' },
  }),

  captureCard: contract({
    role: 'editor',
    personOnly: true,
    exact: true,
    description: 'Keep an uploaded image as the picture of a card that only a browser can draw.',
    route: `PUT ${CARD}/capture`,
    input: card.extend({ image: uploadId, of: singleLine(100).describe('What the card was like') }),
    output: z.object({}),
    example: { id: '$PAGE_ID', image: '$UPLOAD_ID', of: 'first' },
  }),

  unfurl: contract({
    role: 'editor',
    personOnly: true,
    heavy: true,
    description: "Fetch a page's title, description and picture, for a bookmark.",
    route: 'POST /api/boards/{board}/unfurl',
    runsOn: 'worker',
    input: z.strictObject({ url: z.string().max(2000) }),
    output: z.object({ title: z.string(), description: z.string(), image: z.string() }),
    example: { url: '$LINK' },
  }),
}
