import { quote } from '../../protocol/wording.ts'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import type { Extras } from '../mermaid/diagram.ts'
import { labelOfMarkdown } from '../mermaid/label.ts'
import { loadedJson } from '../text/fonts.ts'
import type { Job } from './job.ts'
import { cleanText } from './shape-props.ts'

/** What a writer of Markdown or HTML leaves in a plain text. */
const MARKUP = /\*\*\S|<br\s*\/?>|\\n/i
const SUGGESTIONS = 3
/** Finding the nearest names compares with every icon, so one call does it only this often. */
const MOST_MISSES = 12

interface Labelled {
  text?: string
  rich?: string
  extras?: Extras
}

/** Turns `rich` into a text and its formatting, and points to it when a plain text seems to want it. */
export function withLabel<Input extends Labelled>(job: Job, { rich, ...input }: Input, field: string): Input {
  if (rich === undefined) {
    const markup = !input.extras && MARKUP.exec(input.text ?? '')?.[0]
    if (markup && !job.hinted.has('rich')) {
      job.hinted.add('rich')
      job.notes.push(
        `${field}.text is drawn as written, with its ${markup.replace(/^(\*\*).+/, '$1')}. For formatting, send it as "rich"`,
      )
    }
    return { ...input, ...(input.text !== undefined && { text: cleanText(input.text) }) } as Input
  }
  if (input.text !== undefined) job.repairs.push(`${field}.text: "rich" is given too → left out`)
  const notes = new Set<string>()
  const { text, richText } = labelOfMarkdown(cleanText(rich), notes)
  job.notes.push(...[...notes].map((note) => `${field}.rich: ${note}`))
  return { ...input, text, extras: { ...input.extras, richText } } as Input
}

/** The id of the icon that a name means, if any. Otherwise the reply suggests others. An empty name stays empty. */
export function iconFor(job: Job, name: string, field: string): string | undefined {
  if (name === '') return ''
  const names = iconNamesOf(loadedJson)
  const id = names?.find(name)
  if (id || !names || job.hinted.has(`icon ${name}`)) return id
  job.hinted.add(`icon ${name}`)
  const nearest = job.hinted.size <= MOST_MISSES ? ` Try ${names.nearest(name, SUGGESTIONS).join(', ')}` : ''
  job.repairs.push(`${field}: no icon is called ${quote(name, 60)} → left out.${nearest}`)
  return undefined
}
