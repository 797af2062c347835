import type { Collector } from './collector.ts'

export interface UploadsDeps {
  collector: Collector
}
