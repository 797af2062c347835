import {
  evaluateVisibility,
  getByPath,
  nestedToFlat,
  type PropResolutionContext,
  resolveElementProps,
  resolveRepeatStatePath,
  type Spec,
  type StateModel,
  validateSpec,
} from '@json-render/core'
import { z } from 'zod'
import { COMMAND_NAME } from '../../protocol/commands.ts'
import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { validate } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { parseSpec } from '../spec.ts'
import { ACTIONS, CATALOG, type ComponentName, CONTAINERS, FIELDS, type Part, SLOTS } from './catalog.ts'
import { checkWatchers } from './watch.ts'

const loose = z.record(z.string(), z.unknown())
const action = z.strictObject({ action: z.enum(ACTIONS), params: loose.optional() })

const actions = z.preprocess((given) => [given].flat(), z.array(action).max(10))

const element = z.strictObject({
  type: z.enum(Object.keys(CATALOG) as [ComponentName]),
  key: z.string().optional(),
  props: loose.default({}),
  children: z.array(z.string()).optional(),
  visible: z.unknown().optional(),
  repeat: z
    .strictObject({
      statePath: z.union([z.string(), z.strictObject({ $item: z.string() })]),
      key: z.string().optional(),
    })
    .optional(),
  on: z.strictObject({ press: actions }).optional(),
  watch: z.record(z.string(), actions).optional(),
  slots: z.partialRecord(z.enum(SLOTS), z.array(z.string())).optional(),
})
const outer = z.strictObject({
  root: z.string(),
  elements: z.record(z.string(), z.unknown()),
  state: loose.default({}),
})

/** As `validate`, with the place of the value in the spec. */
function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, place: string): z.output<Schema> {
  try {
    return validate(schema, value)
  } catch (error) {
    const { code, field, message } = error as Problem
    throw new Problem(code, `${place}${field && place ? '.' : place ? ': ' : ''}${message}`)
  }
}

/** Binds a form field that has no binding to a new state key, named after the field. */
function bind(key: string, { type, props }: z.output<typeof element>, state: StateModel): void {
  const prop = FIELDS[type]
  if (!prop) return
  const { name: given, ...rest } = props
  delete props.name
  if (isRecord(rest[prop])) return
  const wanted = String(
    given ?? (/^el-\d+$/.test(key) && typeof props.label === 'string' ? props.label : key),
  ).replace(/[/~]/g, '-')
  const name = given === undefined && wanted in state ? `${wanted} ${key}` : wanted
  state[name] ??= rest[prop] ?? (type === 'Checkbox' ? false : type === 'Slider' ? (props.min ?? 0) : '')
  props[prop] = { $bindState: `/${name}` }
}

/** Reads a json-render spec, flat or nested. */
export function specOf(text: string): Spec {
  const given = parseSpec(text)
  if (/__proto__|["/]constructor\/|\/prototype\b/.test(JSON.stringify(given)))
    throw new Problem(
      'bad_input',
      'a spec may not name __proto__, or a path through a constructor or a prototype.',
    )
  const { root, state, elements: raw } = checked(outer, 'type' in given ? nestedToFlat(given) : given, '')
  if (Object.keys(raw).length > LIMITS.panelParts) throw tooManyParts()
  const elements = Object.fromEntries(
    Object.entries(raw).map(([key, each]) => [key, checked(element, each, `elements.${key}`)]),
  )
  for (const [key, each] of Object.entries(elements)) {
    if (each.children?.length && !CONTAINERS.includes(each.type))
      throw new Problem(
        'bad_input',
        `elements.${key}.children: only a ${CONTAINERS.join(', ')} holds others.`,
      )
    if (each.slots && each.type !== 'Card')
      throw new Problem('bad_input', `elements.${key}.slots: only a Card has a header and a footer.`)
    if (
      each.on?.press.some(
        ({ action: name, params }) => name === 'command' && !COMMAND_NAME.test(String(params?.name ?? '')),
      )
    )
      throw new Problem(
        'bad_input',
        `elements.${key}.on: a command needs its "name" in "params", such as "review".`,
      )
    if (each.on && each.type !== 'Button')
      throw new Problem('bad_input', `elements.${key}.on: only a Button acts.`)
    if (each.type === 'Button') each.on ??= { press: [{ action: 'submit' }] }
    bind(key, each, state)
  }
  checkWatchers(elements)
  const spec = { root, state, elements } as Spec
  const parents = new Set([root])
  for (const [key, { children = [], slots = {} }] of Object.entries(elements)) {
    const twice = [children, ...Object.values(slots)]
      .flat()
      .find((child) => parents.has(child) || !parents.add(child))
    if (twice !== undefined)
      throw new Problem(
        'bad_input',
        `elements.${key}.children: ${quote(twice)} is already in the panel, and can be there once.`,
      )
  }
  const fault = validateSpec(spec).issues.find(({ severity }) => severity === 'error')
  if (fault) throw new Problem('bad_input', fault.message)
  return spec
}

const tooManyParts = (): Problem =>
  new Problem('too_large', `a panel shows ${LIMITS.panelParts} elements at most.`)

export type Tree = Part & Record<'children' | (typeof SLOTS)[number], Tree[]>

/** What a panel shows in a state. With `all`, what is hidden too. */
export function treeOf(spec: Spec, state: StateModel, all = false): Tree[] {
  let parts = 0
  function expand(key: string, context: PropResolutionContext, depth: number): Tree[] {
    const { type, props, children = [], slots = {}, visible, repeat } = spec.elements[key]!
    if (++parts > LIMITS.panelParts) throw tooManyParts()
    if (depth > LIMITS.specDepth)
      throw new Problem('too_large', `elements.${key}: a panel nests ${LIMITS.specDepth} deep at most.`)
    const isShown = (within: PropResolutionContext): boolean => all || evaluateVisibility(visible, within)
    if (!repeat && !isShown(context)) return []
    const path = repeat && resolveRepeatStatePath(repeat.statePath, context.repeatBasePath)
    const items = path ? getByPath(state, path) : undefined
    const contexts = repeat
      ? (Array.isArray(items) ? items : [])
          .map((repeatItem: unknown, repeatIndex) => ({
            stateModel: state,
            repeatItem,
            repeatIndex,
            repeatBasePath: `${path}/${repeatIndex}`,
          }))
          .filter(isShown)
      : [context]
    const part = {
      type,
      props: checked(
        CATALOG[type as ComponentName],
        resolveElementProps(props, context),
        `elements.${key}.props`,
      ),
    } as Part
    return [
      {
        ...part,
        header: (slots.header ?? []).flatMap((child) => expand(child, context, depth + 1)),
        footer: (slots.footer ?? []).flatMap((child) => expand(child, context, depth + 1)),
        children: contexts.flatMap((within) => children.flatMap((child) => expand(child, within, depth + 1))),
      },
    ]
  }
  return expand(spec.root, { stateModel: state }, 0)
}

/** The part of the state that a person can have changed: what is submitted. */
export function answersIn(spec: Spec, state: StateModel): StateModel {
  const text = JSON.stringify(spec.elements)
  const bound = text.includes('"$bindItem"')
    ? /"(?:\$bindState|statePath)":"\/?([^/"]+)/g
    : /"\$bindState":"\/?([^/"]+)/g
  const names = new Set([...text.matchAll(bound)].map(([, name]) => name))
  return Object.fromEntries(
    Object.entries(state).filter(
      ([name, value]) => names.has(name) || JSON.stringify(value) !== JSON.stringify(spec.state?.[name]),
    ),
  )
}
