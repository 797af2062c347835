import type { TLShapeId } from '@tldraw/tlschema'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import type { Tasks } from '../steering/tasks.ts'
import type { Announce } from '../../core/announcer.ts'

type Row = {
  task: string
  lead: string
  frame: TLShapeId
  message: number | null
  due: number
}

/** A task of a split. It has no `task` once that has been deleted. */
export interface Share extends Omit<Row, 'task'> {
  id: string
  task?: Task
}

/** The tasks that leads have handed out and have yet to hear the end of. */
export class Teams {
  constructor(
    private readonly sql: SqlStorage,
    private readonly tasks: Tasks,
    private readonly announce: Announce,
  ) {}

  get isAtWork(): boolean {
    return this.sql.exec('SELECT 1 FROM team_tasks LIMIT 1').toArray().length > 0
  }

  all(): Share[] {
    const rows = this.sql.exec<Row>('SELECT * FROM team_tasks ORDER BY rowid').toArray()
    const tasks = rows.length > 0 ? this.tasks.all() : []
    return rows.map((row) => ({ ...row, id: row.task, task: tasks.find(({ id }) => id === row.task) }))
  }

  isLeading(name: string): boolean {
    return this.sql.exec('SELECT 1 FROM team_tasks WHERE lead = ? LIMIT 1', name).toArray().length > 0
  }

  /** The shares that an agent has begun and not ended. */
  doneBy(name: string): (Share & { task: Task })[] {
    return this.all().flatMap(({ task, ...share }) =>
      task?.owner === name && task.status === 'doing' ? { ...share, task } : [],
    )
  }

  add({ task, lead, frame, message, due }: Row): void {
    this.sql.exec(
      'INSERT INTO team_tasks (task, lead, frame, message, due) VALUES (?, ?, ?, ?, ?)',
      task,
      lead,
      frame,
      message,
      due,
    )
    this.announce('fairies')
  }

  disband(lead: string): void {
    this.sql.exec('DELETE FROM team_tasks WHERE lead = ?', lead)
    this.announce('fairies')
  }
}
