import { LIMITS } from '../../../../protocol/limits.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { Store } from '../../core/store.ts'

type Row = Pick<Task, 'title' | 'status'> & {
  n: number
  owner: string | null
  after: string
  shapes: string
  note: string | null
  brief: string | null
  maker: string
  updated_at: number
}

export type TaskFields = Pick<Task, 'title' | 'status' | 'owner' | 'after' | 'shapes' | 'note' | 'brief'>

/** A board's tasks. Their dependencies always exist, and never form a cycle. */
export class Tasks extends Store {
  all(): Task[] {
    const rows = this.sql.all<Row>('SELECT * FROM tasks ORDER BY n')
    const statuses = new Map(rows.map(({ n, status }) => [serialId('t', n), status]))
    return rows.map((row) => {
      // A task that has been deleted holds nothing up.
      const after = (JSON.parse(row.after) as string[]).filter((id) => statuses.has(id))
      return {
        id: serialId('t', row.n),
        title: row.title,
        status: row.status,
        owner: row.owner ?? undefined,
        after,
        waitsOn: after.filter((id) => statuses.get(id) !== 'done'),
        shapes: JSON.parse(row.shapes) as ShapeLink[],
        note: row.note ?? undefined,
        brief: row.brief ?? undefined,
        by: row.maker,
        updatedAt: new Date(row.updated_at).toISOString(),
      }
    })
  }

  require(id: string, field = 'id', among = this.all()): Task {
    const task = among.find((each) => each.id === serialId('t', serialOf('t', id)))
    if (task) return task
    throw new Problem('not_found', `there is no task ${quote(id)}. List the tasks for their ids.`, field)
  }

  refuseIfFull(more: number): void {
    if (this.sql.value<number>('SELECT count(*) FROM tasks') + more > LIMITS.tasks)
      throw new Problem('too_large', `A board has ${LIMITS.tasks} tasks at most. Delete some that are done.`)
  }

  add(maker: string, fields: TaskFields): Task {
    return this.write(this.reserve(maker), fields)
  }

  write(id: string, { title, status, owner, after, shapes, note, brief }: TaskFields): Task {
    this.sql.exec(
      'UPDATE tasks SET title = ?, status = ?, owner = ?, after = ?, shapes = ?, note = ?, brief = ?, updated_at = ? WHERE n = ?',
      ...[title, status, owner, JSON.stringify(this.checkedDependencies(id, after)), JSON.stringify(shapes)],
      ...[note, brief, Date.now(), serialOf('t', id)],
    )
    this.announce('tasks', 'metadata')
    return this.require(id)
  }

  /** The member on whose authority the task was last given or worded. */
  memberOf(id: string): string | undefined {
    return (
      this.sql.value<string | null>('SELECT member FROM tasks WHERE n = ?', serialOf('t', id)) ?? undefined
    )
  }

  setMember(id: string, member: string | undefined): void {
    this.sql.exec('UPDATE tasks SET member = ? WHERE n = ?', member, serialOf('t', id))
  }

  /** Makes an empty task for `write` to fill, in place of any that has the `id`. */
  reserve(maker: string, id?: string): string {
    if (id) this.sql.exec('DELETE FROM tasks WHERE n = ?', serialOf('t', id))
    this.refuseIfFull(1)
    const blank = { title: '', status: 'todo', after: '[]', shapes: '[]', updated_at: 0 }
    return serialId('t', this.sql.insertNumbered('tasks', { n: id && serialOf('t', id), maker, ...blank }))
  }

  remove(id: string): void {
    this.sql.exec('DELETE FROM tasks WHERE n = ?', serialOf('t', id))
    this.announce('tasks', 'metadata')
  }

  private checkedDependencies(id: string, given: string[]): string[] {
    const all = this.all()
    const after = [...new Set(given.map((each) => this.require(each, 'after', all).id))]
    const byId = new Map(all.map((task) => [task.id, task]))
    // A set is iterated as it grows.
    const reached = new Set(after)
    for (const each of reached) for (const next of byId.get(each)!.after) reached.add(next)
    if (reached.has(id)) throw new Problem('bad_input', `${id} would wait on itself.`, 'after')
    return after
  }
}

export const isOpen = (task: Task | undefined): task is Task =>
  task?.status === 'todo' || task?.status === 'doing'
