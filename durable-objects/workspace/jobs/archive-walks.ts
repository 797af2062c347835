import { ArchiveWalk, type OpenSection, type WalkPlace } from '../../backup/archive-walk.ts'
import { BackupStore } from '../../backup/backup-store.ts'

/** The walks through archives that jobs have under way. They are only in memory, and one that is lost is made again. */
export class ArchiveWalks {
  private readonly walks = new Map<string, ArchiveWalk>()

  constructor(private readonly bucket: R2Bucket) {}

  /** Takes a step of a job's walk. `open` is that of its first step. */
  async step(
    job: string,
    archive: string,
    from: WalkPlace,
    open: OpenSection = () => undefined,
  ): Promise<WalkPlace> {
    const walk = this.walks.get(job) ?? new ArchiveWalk(new BackupStore(this.bucket).read(archive), open)
    this.walks.set(job, walk)
    try {
      const place = await walk.step(from)
      if (place.isEnd) await this.end(job)
      return place
    } catch (error) {
      await this.end(job)
      throw error
    }
  }

  async end(job: string): Promise<void> {
    const walk = this.walks.get(job)
    this.walks.delete(job)
    await walk?.close()
  }
}
