import { toRichText } from '@tldraw/tlschema'
import { scaleUtc } from 'd3-scale'
import { utcFormat } from 'd3-time-format'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { uniqueIds } from '../unique-ids.ts'
import type { EarlierColors, Figure, Part } from './diagram.ts'
import { figureOf, huesOf } from './figure.ts'
import { labelFrom, labelOf, linesOf, withMark } from './label.ts'
import { box, BOX_PADDING, fitted, line, text } from './parts.ts'

interface Task {
  id: string
  task: string
  section: string
  startTime?: Date
  endTime?: Date
  renderEndTime?: Date | null
  done?: boolean
  active?: boolean
  crit?: boolean
  milestone?: boolean
  vert?: boolean
}

export interface GanttDb {
  getTasks(): Task[]
  getAxisFormat(): string
  getExcludes(): string[]
  getTickInterval(): string | undefined
}

const WIDTH = 1100
const BAR = 56
const ROW = BAR + 12
const DAY = 86_400_000

/** A bar for each task on a time axis, in bands by section. */
export function gantt(db: GanttDb, earlier: EarlierColors): Figure {
  const notes = new Set<string>()
  if (db.getExcludes().length > 0) notes.add('excluded days lengthen their tasks, but are not shaded')
  if (db.getTickInterval()) notes.add('tickInterval is not followed; the ticks are as many as fit')
  const unique = uniqueIds()
  const tasks = db.getTasks().map((task) => {
    const [start, end] = [Number(task.startTime), Number(task.renderEndTime ?? task.endTime)]
    if (Number.isNaN(start + end))
      throw new Problem(
        'bad_mermaid',
        `the task ${quote(task.task.trim())} has no dates that can be worked out.`,
        'mermaid',
      )
    return { ...task, id: unique(task.id), start, end: Math.max(start, end) }
  })
  if (tasks.some(({ vert }) => vert)) notes.add('vertical markers are drawn as milestones')
  if (tasks.length === 0) return figureOf([], [], notes)

  const first = Math.min(...tasks.map(({ start }) => start))
  const last = Math.max(first + 1000, ...tasks.map(({ end }) => end))
  const scale = scaleUtc([first, last], [0, WIDTH])
  const parts: Part[] = []
  const rules: number[] = []
  let y = 0
  const sections = [...Map.groupBy(tasks, (task) => task.section)]
  const titleIds = sections.map(([section]) => unique(`section:${section}`.trim()))
  const hues = huesOf(titleIds, earlier)
  for (const [i, [section, inSection]] of sections.entries()) {
    const top = y
    const hue = hues[i]!
    for (const task of inSection) {
      const label = fitted(labelOf(task.task, false, notes).richText, Infinity)
      const isPoint = task.milestone || task.vert
      const w = isPoint ? 32 : Math.max(6, scale(task.end) - scale(task.start))
      const x = isPoint ? scale((task.start + task.end) / 2) - w / 2 : scale(task.start)
      const h = Math.max(BAR, label.h + 32)
      const fits = label.w + BOX_PADDING <= w
      const look = {
        color: task.crit ? 'red' : task.done ? 'grey' : hue,
        fill: isPoint ? 'fill' : task.active ? 'pattern' : 'solid',
      }
      const rect = isPoint ? { x, y: y + (h - w) / 2, w, h: w } : { x, y, w, h }
      parts.push(
        box(task.id, rect, {
          ...look,
          geo: isPoint ? 'diamond' : 'rectangle',
          ...(fits && { richText: label.richText }),
        }),
      )
      const isLeft = x + w + label.w > WIDTH && x > label.w + 12
      const labelAt = { x: isLeft ? x - label.w - 12 : x + w + 12, y: y + (h - label.h) / 2 }
      if (!fits) parts.push(text(`${task.id}:label`, labelAt, label))
      y += h + ROW - BAR
    }
    const title = fitted(labelFrom(withMark(linesOf(section, false, notes), 'bold')).richText, 180)
    y = Math.max(y, top + title.h + ROW - BAR)
    const titleAt = { x: -title.w - 32, y: (top + y - ROW + BAR - title.h) / 2 }
    if (title.w > 0) parts.push(text(titleIds[i]!, titleAt, title, { color: hue }))
    rules.push(y + 4)
    y += 20
  }

  const foot = rules.at(-1)!
  const format = utcFormat(db.getAxisFormat() || (last - first > 3 * DAY ? '%Y-%m-%d' : '%H:%M'))
  const ticks = scale
    .ticks(8)
    .map((date) => ({ x: scale(date), label: fitted(toRichText(format(date)), Infinity) }))
  const every = Math.ceil(
    (Math.max(...ticks.map(({ label }) => label.w)) + 20) / (WIDTH / (ticks.length + 1)),
  )
  const axis = ticks
    .filter((_, i) => i % every === 0)
    .flatMap(({ x, label }, i) => [
      line(`tick:${i + 1}`, { x, y: -16 }, { x, y: foot + 8 }, { dash: 'dotted' }),
      text(`date:${i + 1}`, { x: x - label.w / 2, y: foot + 16 }, label),
    ])
  const bands = rules.map((at, i) => line(`rule:${i + 1}`, { x: -16, y: at }, { x: WIDTH + 16, y: at }))
  return figureOf([...axis, ...bands, ...parts], [], notes)
}
