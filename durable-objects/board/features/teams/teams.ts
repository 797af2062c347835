import type { TLShapeId } from '@tldraw/tlschema'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import type { Sql } from '../../../sql.ts'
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
export interface TeamTask extends Omit<Row, 'task'> {
  id: string
  task?: Task
}

/** The tasks that leads have handed out, until their results have been sent to the lead. */
export class Teams {
  constructor(
    private readonly sql: Sql,
    private readonly tasks: Tasks,
    private readonly announce: Announce,
  ) {}

  get isAtWork(): boolean {
    return this.sql.has('SELECT 1 FROM team_tasks LIMIT 1')
  }

  all(): TeamTask[] {
    const rows = this.sql.all<Row>('SELECT * FROM team_tasks ORDER BY rowid')
    const tasks = rows.length > 0 ? this.tasks.all() : []
    return rows.map((row) => ({ ...row, id: row.task, task: tasks.find(({ id }) => id === row.task) }))
  }

  isLeading(name: string): boolean {
    return this.sql.has('SELECT 1 FROM team_tasks WHERE lead = ? LIMIT 1', name)
  }

  /** The team tasks that an agent is doing. */
  doneBy(name: string): (TeamTask & { task: Task })[] {
    return this.all().flatMap(({ task, ...share }) =>
      task?.owner === name && task.status === 'doing' ? { ...share, task } : [],
    )
  }

  add({ task, lead, frame, message, due }: Row): void {
    this.sql.insert('team_tasks', { task, lead, frame, message, due })
    this.announce('fairies')
  }

  disband(lead: string): void {
    this.sql.exec('DELETE FROM team_tasks WHERE lead = ?', lead)
    this.announce('fairies')
  }
}
