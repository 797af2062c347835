import type { Core } from '../../core/core.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import { Sources } from '../sources/sources.ts'
import type { LibraryDeps } from './deps.ts'
import { Indexer } from './indexer.ts'

export function installLibrary(core: Core, fairies: FairiesDeps): LibraryDeps {
  const sources = new Sources(core.sql, core.announce)
  const indexer = new Indexer(core.sql, { ...core, sources })
  core.hooks.onEdit.push(() => indexer.flushSoon())
  core.scheduler.define('report', () => indexer.flush())
  return { ...core, ...fairies, indexer, sources }
}
