import { z } from 'zod'
import { contract } from '../contract.ts'
import { LIMITS } from '../limits.ts'
import { keptPictureSchema, repositorySchema, sourceKey, stampSchema } from '../metadata.ts'
import { shapeRef } from './draw.ts'
import { place } from './library.ts'

const REPOSITORY = '/api/boards/{board}/repository'
const repository = z.object({ url: z.string().optional() })

export const sourceContracts = {
  where: contract({
    role: 'viewer',
    description:
      'Name the shapes, on all boards, that link to a file of the project. After changing code, update those.',
    route: 'GET /api/where',
    runsOn: 'workspace',
    input: z.strictObject({
      file: z.string().min(1).max(LIMITS.linkLength).describe("A file or a folder, from the project's root"),
    }),
    output: z.object({ shapes: z.array(place.extend({ link: z.string() })) }),
    example: { file: 'src/pay.ts' },
  }),
  setRepository: contract({
    role: 'editor',
    description: "Give the web address that a board's links to source lead to.",
    route: `PUT ${REPOSITORY}`,
    passive: true,
    refusedIf: 'fenced',
    input: z.strictObject({
      url: repositorySchema.describe("Of the project's root folder"),
      ifUnset: z.boolean().optional().describe('Keep the one that it has'),
    }),
    output: repository,
    example: { url: 'https://example.com/shop/blob/HEAD/' },
  }),
  getRepository: contract({
    role: 'viewer',
    description: "Read the web address that a board's links to source lead to.",
    route: `GET ${REPOSITORY}`,
    passive: true,
    output: repository,
  }),
  previewSource: contract({
    role: 'owner',
    personOnly: true,
    description:
      "Show the start of the code that a shape links to. Only a project's own server in local mode has it.",
    route: 'GET /api/boards/{board}/source',
    runsOn: 'worker',
    input: z.strictObject({ shape: shapeRef }),
    output: z.object({
      source: z
        .object({ text: z.string(), line: z.number(), file: z.string().describe('Its absolute path') })
        .optional(),
      fault: z.string().optional().describe('Why it cannot be shown'),
    }),
    example: { shape: 'api' },
  }),
  reportProject: contract({
    role: 'owner',
    personOnly: true,
    exact: true,
    description:
      'Tell a board how its linked code is now, and which pictures to keep current. The command calls this.',
    route: 'PUT /api/boards/{board}/project',
    passive: true,
    input: z.strictObject({
      sources: z
        .record(sourceKey, z.strictObject({ current: stampSchema, validated: stampSchema.optional() }))
        .optional(),
      pictures: z
        .record(sourceKey, z.union([keptPictureSchema, z.literal(false)]))
        .optional()
        .describe('By path; false forgets one'),
    }),
    output: z.object({}),
    example: { pictures: { 'docs/shop.svg': { format: 'svg' } } },
  }),
}
