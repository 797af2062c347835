import { idsOf } from '../../protocol/lists.ts'
import { inboxText } from '../../protocol/message-text.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Ask } from '../../protocol/operations/steering/asks.ts'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import type { Task } from '../../protocol/operations/steering/tasks.ts'
import { quote, some, words } from '../../protocol/wording.ts'

/** Messages, tasks and asks as a model reads them. */

/** Of a note, where it is one of many or the reader has just written it. */
const NOTE_SHOWN = 400

const lineOf = ({ id, status, title, owner, waitsOn, shapes, note, brief }: Task, shown: number): string =>
  words(
    id,
    status,
    quote(title),
    owner && `owner ${quote(owner)}`,
    waitsOn.length > 0 && `waits on ${waitsOn.join(', ')}`,
    shapes.length > 0 && `about ${some(idsOf(shapes), 12)}`,
    brief && brief !== note && `brief ${quote(brief, shown)}`,
    note && `note ${quote(note, shown)}`,
  )

/** Once a task is done, what came of it matters, and not what was asked. */
export const taskLine = (task: Task): string =>
  lineOf(task.status === 'done' ? { ...task, brief: undefined } : task, NOTE_SHOWN)

const hasLaterNote = ({ note, brief }: Task): boolean => note !== brief

const wholeTask = (task: Task): string =>
  lineOf(task, Infinity) +
  (hasLaterNote(task)
    ? '\nThat is its latest note. Call timeline with kind "task" for the others, and who wrote them.'
    : '')

const changedTask = (task: Task): string =>
  words(
    taskLine({ ...task, brief: undefined }),
    task.brief && hasLaterNote(task) && '(brief kept)',
    task.status === 'todo' && task.owner && '(only its owner can claim it; owner "" frees it)',
  )

function taskList({ tasks }: Output<'listTasks'>): string {
  if (tasks.length === 1) return wholeTask(tasks[0]!)
  const isCut = tasks.some(({ note = '', brief = '' }) => Math.max(note.length, brief.length) > NOTE_SHOWN)
  const lines = [...tasks.map(taskLine), ...(isCut ? ['List with an id to read a task whole.'] : [])]
  return lines.join('\n') || 'No tasks.'
}

const askLine = ({ id, status, answer, reason, answeredBy }: Ask): string =>
  answer
    ? `${id} answered by ${quote(answeredBy!)}: ${quote(answer)}${reason ? `, because ${quote(reason)}` : ''}`
    : words(id, `${status}.`, status === 'pending' && 'The answer will come to your inbox.')

const runHead = ({ id, status, to, reason }: FlowRun): string =>
  words(
    id,
    `${status}.`,
    reason,
    status === 'paused' && 'runFlow with any of its blocks as shape goes on.',
    to && status === 'running' && `Its steps go to the inbox of ${quote(to)}.`,
  )

const runLines = (run: FlowRun): string =>
  [
    runHead(run),
    ...run.blocks.flatMap(({ id, kind, status, turns, result }) =>
      kind === 'input'
        ? []
        : words(id, status, turns > 1 && `x${turns}`, result !== undefined && quote(result)),
    ),
  ].join('\n')

export const STEERING_TEXTS = {
  runFlow: (run: FlowRun): string => (run.status === 'running' ? runHead(run) : runLines(run)),
  getFlow: runLines,
  stopFlow: runLines,
  listFlows: ({ runs }: Output<'listFlows'>): string =>
    runs.map((run) => `${runHead(run)} Blocks ${some(idsOf(run.blocks), 5)}`).join('\n') ||
    'No flow has run.',
  sendMessage: ({ id }: Output<'sendMessage'>): string => `sent ${id}`,
  inbox: ({ messages }: Output<'inbox'>): string =>
    messages.length > 0 ? inboxText(messages) : 'No messages.',
  listTasks: taskList,
  splitWork: ({ tasks }: Output<'splitWork'>): string =>
    [
      ...tasks.map((task) => taskLine({ ...task, note: undefined, brief: undefined })),
      'Wait, and leave their frames alone. A message tells you when all have ended.',
    ].join('\n'),
  createTask: taskLine,
  updateTask: changedTask,
  claimTask: ({ task }: Output<'claimTask'>): string =>
    task ? wholeTask(task) : 'No task is ready for you.',
  createAsk: askLine,
  getAsk: askLine,
}
