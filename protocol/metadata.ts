import { z } from 'zod'
import { LIMITS } from './limits.ts'
import { boardTitle } from './operations/boards.ts'
import { TASK_STATUSES } from './operations/steering/tasks.ts'

/**
 * What a board has beyond tldraw's records. A `.tldr` file keeps it in its document's `meta.drawroom`. Each section is
 * keyed, so that it merges entry by entry, and has no times, so that it changes only when someone changes it.
 */

/** tldraw's id. */
const shape = z.string().startsWith('shape:').max(1000)
const name = z.string().max(2 * LIMITS.titleLength)
const text = z.string().max(LIMITS.textLength)

const section = <Entry extends z.ZodType>(
  key: z.ZodString,
  entry: Entry,
  most: number,
): z.ZodOptional<z.ZodRecord<z.ZodString, Entry>> =>
  z
    .record(key, entry)
    .refine((entries) => Object.keys(entries).length <= most, `${most} at most`)
    .optional()

/** Fingerprints of the code that a link leads to. */
export const stampSchema = z.object({
  link: z.string().max(LIMITS.linkLength),
  print: z.string().max(20),
  /** For a range: three characters for each of its lines, and how many lines its file had. */
  lines: z
    .string()
    .max(3 * LIMITS.stampedLines)
    .optional(),
  length: z.int().optional(),
})

export const sourceKey = z.string().max(1100)
export const repositorySchema = z
  .url({ protocol: /^https?$/ })
  .max(1000)
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'it must not hold a password')
/** The input of the `export` that makes it. */
export const keptPictureSchema = z.record(
  z.string().max(20),
  z.union([name, z.number(), z.boolean(), z.array(name).max(LIMITS.linkedShapes)]),
)

/** Where a thread is: on a `shape`, on a `line` of one, or at a point of a `page`. On a shape, a point is from its top left. */
export const anchorSchema = z.object({
  shape: shape.optional(),
  page: z.string().startsWith('page:').max(1000).optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  line: z.int().optional(),
  path: text.optional(),
  side: z.enum(['old', 'new']).optional(),
  code: text.optional(),
})
export type Anchor = z.infer<typeof anchorSchema>

const threadSchema = anchorSchema
  .extend({
    resolved: z.boolean().optional(),
    comments: z.record(
      name,
      z.object({
        order: z.int(),
        by: name,
        isAgent: z.boolean().optional(),
        isGuest: z.boolean().optional(),
        text,
      }),
    ),
  })
  .refine(
    (thread) => thread.shape ?? (thread.page && thread.x !== undefined && thread.y !== undefined),
    'it needs a shape, or a page with x and y',
  )

export const metadataSchema = z.object({
  tours: section(
    boardTitle,
    z
      .array(z.object({ shapes: z.array(shape).max(LIMITS.linkedShapes), text: text.optional() }))
      .max(LIMITS.tourStops),
    LIMITS.tours,
  ),
  /** Its one entry is `text`. */
  policy: section(z.string().regex(/^text$/), z.string().max(LIMITS.policyLength), 1),
  /** By frame. */
  areaNotes: section(shape, z.string().max(LIMITS.areaLength), LIMITS.areas),
  /** By shape. */
  pins: section(
    shape,
    z.object({ by: name, isAgent: z.boolean().optional(), reason: text.optional() }),
    LIMITS.pins,
  ),
  tasks: section(
    z.string().regex(/^t[1-9]\d{0,8}$/),
    z.object({
      title: name,
      status: z.enum(TASK_STATUSES),
      by: name,
      owner: name.optional(),
      after: z.array(name).max(50).optional(),
      shapes: z.array(shape).max(LIMITS.linkedShapes).optional(),
      note: text.optional(),
      brief: text.optional(),
    }),
    LIMITS.tasks,
  ),
  threads: section(z.string().max(1100), threadSchema, LIMITS.fileShapes),
  /** An older file's comments on the lines of diffs. `threadsInFile` reads them, and nothing writes them. */
  comments: section(
    name,
    z.object({
      shape,
      /** Its place among the card's comments. */
      order: z.int(),
      path: text,
      line: z.int(),
      side: z.enum(['old', 'new']),
      code: text,
      text,
      by: name,
      replies: z
        .array(z.object({ by: name, text }))
        .max(20)
        .optional(),
    }),
    LIMITS.fileShapes,
  ),
  /** By shape, and then by target as it was written. An arrow's own relation has the target `#`. */
  relations: section(
    shape,
    z
      .record(
        name,
        z.object({
          isConnection: z.boolean().optional(),
          kind: name.optional(),
          reason: text.optional(),
          /** What the target was found to mean: another board, and a shape there or on this one. */
          board: name.optional(),
          shape: shape.optional(),
        }),
      )
      .refine((targets) => Object.keys(targets).length <= 2 * LIMITS.shapeLinks, 'too many'),
    LIMITS.fileShapes,
  ),
  /** The custom kinds that those relations have. */
  kinds: section(
    z.string().min(1).max(LIMITS.nameLength),
    z.object({ meaning: text, flags: z.boolean() }),
    LIMITS.relationKinds,
  ),
  /** The code as it was when last validated, by `sourceKeyOf`. */
  sources: section(sourceKey, stampSchema, LIMITS.fileShapes),
  /** The exports that `drawroom check` keeps current, by path. */
  pictures: section(sourceKey, keptPictureSchema, LIMITS.keptPictures),
  /** The web address of the project's root folder. */
  repository: repositorySchema.optional(),
})

export type Metadata = z.infer<typeof metadataSchema>
export type Stamp = z.infer<typeof stampSchema>
export type Section<Name extends keyof Metadata> = NonNullable<Metadata[Name]>

/** A shape's link, the file that a card follows, or the file that a diagram was drawn from. */
export const sourceKeyOf = (use: 'link' | 'follows' | 'diagram', owner: string): string => `${use} ${owner}`

/** Leaves out what is missing or empty, so that equal metadata is equal JSON. */
export const compact = <Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: NonNullable<Fields[Name]> } =>
  Object.fromEntries(
    Object.entries(fields).filter(
      ([, value]) => value && (typeof value !== 'object' || Object.keys(value as object).length > 0),
    ),
  ) as never

/** A file's threads. An older one's comments get the keys that the board's migration gives them, so that the two agree. */
export const threadsInFile = ({ threads, comments = {} }: Metadata): Section<'threads'> => ({
  ...Object.fromEntries(
    Object.values(comments).map(({ order, by, text: first, replies = [], ...anchor }) => {
      const all = [{ by, text: first }, ...replies].map((comment, i) => [i, { order: i, ...comment }])
      return [`${anchor.shape} ${anchor.line} ${order}`, { ...anchor, comments: Object.fromEntries(all) }]
    }),
  ),
  ...threads,
})
