import { z } from 'zod'
import { agentName, singleLine } from '../../actor.ts'
import { contract } from '../../contract.ts'
import { DIRECTOR, linkedShapes, prose, shapeLinks } from '../common.ts'

export const TASK_STATUSES = ['todo', 'doing', 'done', 'failed'] as const

const taskId = singleLine(20)
const status = z.enum(TASK_STATUSES)

const task = z.object({
  id: z.string(),
  title: z.string(),
  status,
  owner: z.string().optional(),
  after: z.array(z.string()),
  waitsOn: z.array(z.string()).describe('Those in `after` that are not done'),
  shapes: shapeLinks,
  note: z.string().optional().describe('The latest'),
  brief: z
    .string()
    .optional()
    .describe('What it asks for: the last note from its maker or a person while it was `todo`'),
  by: z.string(),
  updatedAt: z.iso.datetime(),
})

export type Task = z.infer<typeof task>

const fields = z.strictObject({
  title: singleLine(200),
  owner: z
    .union([z.literal(''), agentName])
    .optional()
    .describe('A name; "" for none'),
  after: z.array(taskId).max(50).optional().describe('Tasks that must be done first'),
  shapes: linkedShapes,
  note: prose.optional(),
})

export const taskContracts = {
  createTask: contract({
    ...DIRECTOR,
    description: 'Add a task. An agent that is given it is told.',
    route: 'POST /api/boards/{board}/tasks',
    refusedIf: 'stopped',
    input: fields,
    output: task,
    example: { title: 'Draw the cache', shapes: ['api'] },
  }),

  claimTask: contract({
    ...DIRECTOR,
    description:
      'Start a task, so that nobody else can. With no id, the oldest that is ready and yours or free.',
    route: 'POST /api/boards/{board}/tasks/claim',
    refusedIf: 'stopped',
    input: z.strictObject({ id: taskId.optional() }),
    output: z.object({ task: task.optional() }),
  }),

  updateTask: contract({
    ...DIRECTOR,
    description:
      "Change a task. An agent may change another's only if it made the task, and may leave one with no owner only as `todo`.",
    route: 'PATCH /api/boards/{board}/tasks/{id}',
    refusedIf: 'stopped',
    input: fields.partial().extend({ status: status.optional(), id: taskId }),
    output: task,
    example: { id: 't1', status: 'done' },
  }),

  listTasks: contract({
    role: 'viewer',
    description: "List a board's tasks, oldest first.",
    route: 'GET /api/boards/{board}/tasks',
    input: z.strictObject({ status: status.optional(), id: taskId.optional().describe('Only this one') }),
    output: z.object({ tasks: z.array(task) }),
  }),

  deleteTask: contract({
    ...DIRECTOR,
    description: 'Delete a task. An agent may delete only one that it made.',
    route: 'DELETE /api/boards/{board}/tasks/{id}',
    refusedIf: 'stopped',
    input: z.strictObject({ id: taskId }),
    output: z.object({ deleted: z.string() }),
    example: { id: 't1' },
  }),
}
