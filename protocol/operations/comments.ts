import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { pageCursor, UNDO_MINUTES } from './common.ts'
import { shapeRef } from './draw.ts'
import { pageRef } from './read.ts'

const COMMENTS = '/api/boards/{board}/comments'
const READER = { role: 'viewer', readsComments: true } as const
const WRITER = { role: 'commenter', refusedIf: 'stopped' } as const

const commentId = singleLine(20)
const named = z.strictObject({ id: commentId.describe("A comment's id") })
const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate).optional()
export const commentText = z.string().trim().min(1).max(LIMITS.commentLength)
export const diffSide = z.enum(['old', 'new'])
export const commentNotes = z
  .array(z.string())
  .optional()
  .describe('Who was mentioned and not told, and why. The comment is stored all the same')

const comment = z.object({
  id: z.string(),
  thread: z.string().describe('The id of the comment that started its thread, even if that is deleted'),
  replyTo: z
    .string()
    .optional()
    .describe("Its thread's first comment. Missing on that one, which has the place"),
  text: z.string(),
  by: z.string(),
  byKind: z.enum(['person', 'agent']),
  guest: z
    .boolean()
    .optional()
    .describe('It comes from someone with a share link, whose name is not verified'),
  isYours: z.boolean().optional(),
  at: z.iso.datetime().optional().describe('Missing if it came from a file'),
  editedBy: z.string().optional(),
  mentions: z.array(z.string()).optional().describe('The names that its text mentions'),
  unread: z.boolean().optional().describe('It mentions you, and you have not read it'),
  messages: z.array(z.string()).optional().describe('The messages that took it to agents'),
  resolved: z.boolean().describe('Whether its thread is'),
  resolvedBy: z.string().optional(),
  shape: z.string().optional(),
  record: z.string().optional().describe("tldraw's id for the shape"),
  label: z.string().optional().describe("The shape's text, or what it was if the shape has been removed"),
  page: z.string().optional().describe("Of a point: its page's id"),
  x: z.number().optional(),
  y: z.number().optional(),
  line: z.number().optional().describe('Where that line is now'),
  path: z.string().optional(),
  side: diffSide.optional(),
  code: z.string().optional().describe('The line as it was then'),
  outdated: z.boolean().optional().describe('The card no longer has that line'),
  removed: z.boolean().optional().describe('Its shape or its page is no longer on the board'),
})
export type BoardComment = z.infer<typeof comment>

const comments = z.object({ comments: z.array(comment) })
const changed = comments.extend({ notes: commentNotes })

const waiting = z.array(
  z.object({
    id: z.string(),
    board: z.string(),
    title: z.string(),
    by: z.string(),
    text: z.string().describe('Its start'),
    at: z.iso.datetime(),
    url: z.string(),
  }),
)

export const commentContracts = {
  addComment: contract({
    ...WRITER,
    description:
      'Start a thread on a shape, a line of a card or a point, or reply in one. `@Name` in the text tells a person or an agent.',
    route: `POST ${COMMENTS}`,
    input: z.strictObject({
      text: commentText,
      shape: shapeRef.optional(),
      line: z
        .int()
        .min(1)
        .optional()
        .describe("With `shape`: a line of that card's text, or of a file in its diff"),
      path: z.string().max(1000).optional().describe('In a diff of several files, which one'),
      side: diffSide.optional().describe('In a diff, `old` is for a removed line'),
      x: coordinate.describe("With `y`: a point on the page, or with `shape` from that shape's top left"),
      y: coordinate,
      page: pageRef.describe('Of a point; default the first'),
      replyTo: commentId.optional().describe('Any comment of the thread'),
    }),
    output: z.object({ id: z.string(), notes: commentNotes }),
    example: { text: 'What if it is down?', x: 0, y: 0 },
  }),

  listComments: contract({
    ...READER,
    description: 'List comments thread by thread, oldest first.',
    route: `GET ${COMMENTS}`,
    passive: true,
    input: z.strictObject({
      resolved: z.boolean().optional().describe('Only the resolved threads, or only the open ones'),
      shape: shapeRef.optional().describe('Only the threads on this shape'),
      thread: commentId.optional().describe('Only the thread that has this comment'),
      cursor: pageCursor.describe('Start at this thread'),
    }),
    output: comments,
  }),

  updateComment: contract({
    ...WRITER,
    description:
      'Resolve or reopen a thread, or change the text of a comment of your own. An owner may change any. It returns the thread.',
    route: `PATCH ${COMMENTS}/{id}`,
    input: named.extend({ text: commentText.optional(), resolved: z.boolean().optional() }),
    output: changed,
    example: { id: 'c1', resolved: true },
  }),

  readMentions: contract({
    ...READER,
    personOnly: true,
    description: "Mark your mentions in a comment's thread as read.",
    route: `POST ${COMMENTS}/{id}/read`,
    input: named,
    output: z.object({}),
    example: { id: 'c1' },
  }),

  deleteComment: contract({
    ...WRITER,
    description:
      'Delete a comment of your own. An owner may delete any. It returns the rest of the thread, which stays.',
    route: `DELETE ${COMMENTS}/{id}`,
    input: named,
    output: comments,
    example: { id: 'c1' },
  }),

  restoreComment: contract({
    ...WRITER,
    description: `Bring back a comment that you deleted in the last ${UNDO_MINUTES} minutes.`,
    route: `POST ${COMMENTS}/{id}/restore`,
    input: named,
    output: comments,
    example: { id: 'c1' },
  }),

  listMentionable: contract({
    role: 'commenter',
    description: 'List the people and the agents that you can mention in a comment.',
    route: 'GET /api/boards/{board}/mentionable',
    passive: true,
    output: z.object({ people: z.array(z.string()), agents: z.array(z.string()) }),
  }),

  listWaiting: contract({
    role: 'viewer',
    personOnly: true,
    description: 'List your unread mentions and the asks that wait, on all boards, newest first.',
    route: 'GET /api/waiting',
    runsOn: 'workspace',
    output: z.object({ mentions: waiting, asks: waiting }),
  }),
}
