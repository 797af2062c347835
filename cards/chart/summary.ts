import { clip } from '../../protocol/wording.ts'
import { markOf, recordIn, type Spec, viewsIn } from './spec.ts'

const viewsOf = (view: Spec): Spec[] => [view, ...viewsIn(view).flatMap(([child]) => viewsOf(child))]

function nameOf({ field, aggregate }: Spec): string | undefined {
  if (aggregate === 'count') return 'count'
  if (typeof field !== 'string') return undefined
  const name = clip(field.replace(/\\(.)/g, '$1').replace(/\s+/g, ' '), 40)
  return typeof aggregate === 'string' ? `${aggregate} ${name}` : name
}

/** Such as `bar of value by name`. */
export function describe(spec: Spec): string {
  const views = viewsOf(spec)
  const marks = [...new Set(views.flatMap((view) => markOf(view) ?? []))].slice(0, 3).join(' and ')
  const [x, y, theta, color] = ['x', 'y', 'theta', 'color'].map(
    (channel) => views.map(({ encoding }) => recordIn(recordIn(encoding)[channel])).find(nameOf) ?? {},
  ) as [Spec, Spec, Spec, Spec]
  const isAmount = ({ type, aggregate, bin }: Spec): boolean =>
    !bin && (type === 'quantitative' || aggregate !== undefined)
  const order = isAmount(y)
    ? [y, x, color]
    : isAmount(x)
      ? [x, y, color]
      : isAmount(color)
        ? [color, x, y]
        : [theta, y, x, color]
  const [measure, ...groups] = new Set(order.flatMap((definition) => nameOf(definition) ?? []))
  return marks + (measure ? ` of ${measure}` : '') + (groups.length > 0 ? ` by ${groups.join(' and ')}` : '')
}
