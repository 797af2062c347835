import { type ComponentRegistry, type ComponentRenderProps, useStateStore } from '@json-render/react'
import { createContext, type ReactNode, use, useId } from 'react'
import { Blocks } from '../view/blocks-view.tsx'
import { SelectOptions } from '../view/select-options.tsx'
import { CATALOG, type ComponentName, FIELDS, type Part, type PropsOf } from './catalog.ts'
import { blocksOfPart } from './part-blocks.ts'

/** Called with the pressed button, before its actions run. Undefined if the person may not submit. */
export const PressContext = createContext<((button: HTMLButtonElement) => void) | undefined>(undefined)

function Choices({ props, set }: { props: PropsOf<'Radio'>; set(value: string): void }): ReactNode {
  const name = useId()
  return (
    <fieldset className="card-field">
      <legend>{props.label}</legend>
      {props.options.map(({ value, label }) => (
        <label key={value} className="card-control card-tick">
          <input
            type="radio"
            name={name}
            required={Boolean(props.required)}
            checked={value === props.value}
            onChange={() => set(value)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  )
}

const rule = <Blocks blocks={[{ type: 'rule' }]} />

function Component({ element, children, slots, bindings, emit }: ComponentRenderProps): ReactNode {
  const store = useStateStore()
  const onPress = use(PressContext)
  const name = element.type as ComponentName
  const part = { type: name, props: CATALOG[name].parse(element.props) } as Part
  const path = bindings?.[FIELDS[name] ?? '']
  const set = (value: unknown): void => void (path && store.set(path, value))
  const field = (label: string, control: ReactNode): ReactNode => (
    <label className="card-field">
      {label && <span>{label}</span>}
      {control}
    </label>
  )
  const typed = ({ value, required }: { value: string; required?: boolean | null }): object => ({
    className: 'card-control',
    value,
    required: Boolean(required),
    onChange: ({ target }: { target: HTMLInputElement }) =>
      set(target.type === 'number' && target.value ? target.valueAsNumber : target.value),
  })

  const { type, props } = part
  switch (type) {
    case 'Stack':
      return (
        <div className={props.direction === 'horizontal' ? 'card-columns' : 'card-blocks'}>{children}</div>
      )
    case 'Grid':
      return (
        <div
          className="card-grid"
          style={{ gridTemplateColumns: `repeat(${props.columns}, minmax(0, 1fr))` }}
        >
          {children}
        </div>
      )
    case 'Card':
      return (
        <div className="card-box" data-look="outlined">
          <div className="card-blocks">
            {props.title && <h4 className="card-text card-h3">{props.title}</h4>}
            {props.description && <p className="card-text card-small card-quiet">{props.description}</p>}
            {slots?.header}
            {slots?.header && rule}
            {children}
            {slots?.footer && rule}
            {slots?.footer}
          </div>
        </div>
      )
    case 'Input':
      return field(
        props.label,
        <input {...typed(props)} type={props.type ?? 'text'} step="any" placeholder={props.placeholder} />,
      )
    case 'Textarea':
      return field(props.label, <textarea {...typed(props)} rows={2} placeholder={props.placeholder} />)
    case 'Select':
      return field(
        props.label,
        <select {...typed(props)}>
          <option value="">Choose…</option>
          <SelectOptions of={props.options.map(({ value, label }) => [value, label])} />
        </select>,
      )
    case 'Radio':
      return <Choices props={props} set={set} />
    case 'Checkbox':
      return (
        <label className="card-control card-tick">
          <input
            type="checkbox"
            required={Boolean(props.required)}
            checked={Boolean(props.checked)}
            onChange={({ target }) => set(target.checked)}
          />
          {props.label}
        </label>
      )
    case 'Slider': {
      const range = {
        min: props.min ?? 0,
        max: props.max ?? 100,
        step: props.step ?? 1,
        value: props.value ?? props.min ?? 0,
      }
      return field(
        `${props.label}: ${range.value}`,
        <input
          className="card-control"
          type="range"
          {...range}
          onChange={({ target }) => set(target.valueAsNumber)}
        />,
      )
    }
    case 'Button':
      return (
        <button
          type="button"
          className={`card-control button ${props.variant === 'secondary' ? 'outlined' : (props.variant ?? 'primary')}`}
          disabled={!onPress}
          onClick={({ currentTarget }) => {
            onPress?.(currentTarget)
            emit('press')
          }}
        >
          {props.label || 'Submit'}
        </button>
      )
    default:
      return <Blocks blocks={blocksOfPart(part)} />
  }
}

export const REGISTRY: ComponentRegistry = Object.fromEntries(
  Object.keys(CATALOG).map((name) => [name, Component]),
)
