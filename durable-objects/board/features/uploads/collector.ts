import { LIMITS } from '../../../../protocol/limits.ts'
import { uploadKeyOf } from '../../../../protocol/uploads.ts'
import { objectsUnder } from '../../../bucket.ts'
import type { Core } from '../../core/core.ts'
import { pruneBases } from '../../core/packed-records.ts'
import { referencesIn, uploadIdsIn } from './references.ts'

const HOUR = 3_600_000
const DAY = 24 * HOUR
/** How long an upload stays once nothing refers to it. A tab that is offline, or its undo, may still need it. */
const GRACE = LIMITS.journalDays * DAY
/** The most keys that R2 deletes in one call. */
const AT_ONCE = 1000

type Needs = Pick<Core, 'env' | 'sql' | 'info' | 'records' | 'texts' | 'revisions' | 'unused' | 'scheduler'>

/** Deletes the uploads, and the revisions of long texts, that have long been out of use. */
export class Collector {
  private isScheduled = false

  constructor(private readonly needs: Needs) {}

  collectLater(): void {
    if (!this.isScheduled) this.needs.scheduler.schedule('uploads', DAY)
    this.isScheduled = true
  }

  /** Returns the delay until it should run again, if it should. */
  async collect(): Promise<number | undefined> {
    const { env, sql, info, records, revisions, unused } = this.needs
    this.isScheduled = false
    pruneBases(sql)
    const { clock } = records
    const prefix = uploadKeyOf(info.summary().id, '')
    const keys: string[] = []
    for await (const { key } of objectsUnder(env.UPLOADS, prefix)) keys.push(key)
    // What is made from an upload has its key and an ending.
    const idOf = (key: string): string => key.slice(prefix.length).split('.')[0]!
    const stored = new Set([...keys.map(idOf), ...revisions.ids()])
    if (stored.size === 0) return undefined

    const used = await this.usedAmong(stored)
    return unused.deletions.run(async () => {
      unused.set(stored.difference(used))
      const longAgo = Date.now() - GRACE
      const expired = unused.since(longAgo)
      // An edit may have brought one back in a row that had been read.
      if (expired.size > 0 && records.clock !== clock) return HOUR
      const doomed = revisions.removeUnneeded(expired)
      const doomedKeys = keys.filter((key) => doomed.has(idOf(key)))
      for (let at = 0; at < doomedKeys.length; at += AT_ONCE)
        await env.UPLOADS.delete(doomedKeys.slice(at, at + AT_ONCE))
      unused.forget(doomed)
      const next = unused.firstAfter(longAgo)
      return next && next - longAgo
    })
  }

  private async usedAmong(stored: Set<string>): Promise<Set<string>> {
    const { sql, texts } = this.needs
    const { uploads, texts: longTexts } = await referencesIn(sql)
    // A long text may have a link to an upload.
    if (!stored.isSubsetOf(uploads))
      for (const whole of longTexts)
        for (const id of uploadIdsIn((await texts.read({ text: '', whole })) ?? '')) uploads.add(id)
    return uploads
  }
}
