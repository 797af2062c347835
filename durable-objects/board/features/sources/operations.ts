import { linkOf, placeInProject } from '../../../../protocol/links.ts'
import type { Output } from '../../../../protocol/operations.ts'
import { type Handler, internal } from '../../core/handler.ts'
import type { LibraryDeps } from '../library/deps.ts'
import { sourceLinkOf } from './stamps-in-use.ts'

export const getRepository = ({ sources }: LibraryDeps): Output<'getRepository'> => ({
  url: sources.repository,
})

export const setRepository: Handler<LibraryDeps, 'setRepository'> = (deps, { url, ifUnset }) => {
  const { sources, records, announce } = deps
  if (url === sources.repository || (ifUnset && sources.repository)) return getRepository(deps)
  sources.repository = url
  // A file has the address only if a link needs it.
  if (records.all().some((record) => placeInProject(linkOf(record)))) announce('metadata')
  return getRepository(deps)
}

export const reportProject: Handler<LibraryDeps, 'reportProject'> = async (
  { sql, sources, indexer },
  input,
) => {
  sql.transaction(() => {
    for (const [key, { validated, current }] of Object.entries(input.sources ?? {})) {
      if (validated) sources.setValidated(key, validated)
      sources.setCurrent(key, current)
    }
    for (const [path, picture] of Object.entries(input.pictures ?? {})) sources.keepPicture(path, picture)
  })
  await indexer.flush()
  return {}
}

export const validateSource = internal(
  {},
  async ({ sources, indexer }: LibraryDeps, { record }: { record: string }): Promise<object> => {
    sources.validate(record)
    await indexer.flush()
    return {}
  },
)

export const sourceOfShape = internal(
  { passive: true, isRead: true },
  ({ records, shapes }: LibraryDeps, { shape }: { shape: string }): { link?: string } => {
    const record = records.get(shapes.idOf(shape) ?? '')
    return { link: record?.typeName === 'shape' ? sourceLinkOf(record) : undefined }
  },
)
