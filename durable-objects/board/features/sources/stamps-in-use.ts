import type { TLShape } from 'tldraw'
import { isCard } from '../../../../cards/record.ts'
import { linkOf, placeInProject } from '../../../../protocol/links.ts'
import type { Core } from '../../core/core.ts'
import type { Sources } from './sources.ts'

type Stamps = ReturnType<Sources['stamps']>
type Deps = Pick<Core, 'records'> & { sources: Sources }

export const followedBy = (shape: TLShape): string | undefined =>
  (isCard(shape) && String(shape.props.options.follows ?? '')) || undefined

/** The place in the project that a shape links to, or else the file that it follows. */
export function sourceLinkOf(shape: TLShape): string | undefined {
  const link = linkOf(shape)
  return placeInProject(link) ? link : followedBy(shape)
}

const ownerIn = (key: string): string => key.slice(key.indexOf(' ') + 1)

/** The stamps of the links that shapes still have. The others stay stored, for an undo to bring back. */
export function stampsInUse({ records, sources }: Deps): Stamps {
  return sources.stamps().filter(({ key, validated: { link } }) => {
    if (key.startsWith('diagram ')) return true
    const shape = records.get(ownerIn(key))
    return (
      shape?.typeName === 'shape' && link === (key.startsWith('link ') ? linkOf(shape) : followedBy(shape))
    )
  })
}

/** The shapes whose linked code has changed since they were validated. */
export const shapesWithChangedCode = (deps: Deps): string[] =>
  stampsInUse(deps).flatMap(({ key, validated, current }) =>
    key.startsWith('link ') && validated.print !== current.print ? ownerIn(key) : [],
  )
