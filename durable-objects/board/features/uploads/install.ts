import type { Core } from '../../core/core.ts'
import { Collector } from './collector.ts'
import type { UploadsDeps } from './deps.ts'

export function installUploads(core: Core): UploadsDeps {
  const collector = new Collector(core)
  core.hooks.onEdit.push(() => collector.collectLater())
  core.hooks.onAnnounce.push((topic) => topic === 'snapshots' && collector.collectLater())
  core.scheduler.define('uploads', () => collector.collect())
  return { collector }
}
