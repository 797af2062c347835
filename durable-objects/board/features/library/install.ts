import type { Core } from '../../core/core.ts'
import type { FairiesDeps } from '../fairies/deps.ts'
import type { LibraryDeps } from './deps.ts'
import { Indexer } from './indexer.ts'

export function installLibrary(core: Core, fairies: FairiesDeps): LibraryDeps {
  const indexer = new Indexer(core.sql, core)
  core.hooks.onEdit.push(() => indexer.flushSoon())
  core.scheduler.define('report', () => indexer.flush())
  return { ...fairies, indexer }
}
