import type { Core } from '../../core/core.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import type { Sources } from '../sources/sources.ts'
import type { Indexer } from './indexer.ts'

/** A board's part in the library, which the workspace keeps: it reports its content to be searched and linked. */
export interface LibraryDeps extends FairiesDeps, Pick<Core, 'sql'> {
  indexer: Indexer
  sources: Sources
}
