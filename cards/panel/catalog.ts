import { z } from 'zod'

/** The components that a panel's spec may use, with their props once state has been filled in. */

const words = z.union([z.string(), z.number(), z.boolean()]).transform(String)
const text = words.nullish().transform((value) => value ?? '')
const tone = z
  .enum(['quiet', 'blue', 'green', 'red', 'orange', 'violet', 'teal'])
  .nullish()
  .transform((value) => value ?? undefined)
const number = z.coerce.number().nullish()
const field = { label: text, required: z.boolean().nullish() }
const options = z
  .array(
    z.union([
      words.transform((value) => ({ value, label: value })),
      z.object({ value: words, label: words }),
    ]),
  )
  .max(200)

export const CATALOG = {
  Stack: z.strictObject({ direction: z.enum(['vertical', 'horizontal']).nullish() }),
  Grid: z.strictObject({ columns: z.int().min(1).max(6).default(2) }),
  Card: z.strictObject({ title: text, description: text }),
  Heading: z.strictObject({ text }),
  Text: z.strictObject({ text, tone }),
  Metric: z.strictObject({ label: text, value: text, detail: text, tone }),
  Badge: z.strictObject({ text, tone }),
  Progress: z.strictObject({ label: text, value: number, max: number, tone }),
  Table: z.strictObject({
    columns: z.array(words).min(1).max(20),
    rows: z
      .array(z.union([z.array(text), z.record(z.string(), z.unknown())]))
      .max(500)
      .nullish(),
  }),
  Separator: z.strictObject({}),
  Input: z.strictObject({
    ...field,
    value: text,
    placeholder: text,
    type: z.enum(['text', 'number', 'email', 'url', 'date']).nullish(),
  }),
  Textarea: z.strictObject({ ...field, value: text, placeholder: text }),
  Select: z.strictObject({ ...field, value: text, options }),
  Radio: z.strictObject({ ...field, value: text, options }),
  Checkbox: z.strictObject({ ...field, checked: z.boolean().nullish() }),
  Slider: z.strictObject({ label: text, value: number, min: number, max: number, step: number }),
  Button: z.strictObject({ label: text, variant: z.enum(['primary', 'secondary', 'danger']).nullish() }),
}

export type ComponentName = keyof typeof CATALOG
export type PropsOf<Name extends ComponentName> = z.output<(typeof CATALOG)[Name]>

/** A component with its props. */
export type Part = { [Name in ComponentName]: { type: Name; props: PropsOf<Name> } }[ComponentName]

/** The prop that a person changes, of each component that has one. */
export const FIELDS: Partial<Record<ComponentName, string>> = {
  Input: 'value',
  Textarea: 'value',
  Select: 'value',
  Radio: 'value',
  Checkbox: 'checked',
  Slider: 'value',
}

export const CONTAINERS: ComponentName[] = ['Stack', 'Grid', 'Card']
/** Where a Card holds others, beside its `children`. */
export const SLOTS = ['header', 'footer'] as const

export const STATE_ACTIONS = ['setState', 'pushState', 'removeState'] as const
export const ACTIONS = ['submit', 'command', ...STATE_ACTIONS] as const
