import ElkApi, { type ELK, type ElkNode } from 'elkjs/lib/elk-api.js'
import { Worker } from 'elkjs/lib/elk-worker.min.js'
import type { LayoutEngine } from '../canvas/layout/placing/layered.ts'

/** elkjs's `Worker` is a fake that runs on this thread. Each layout gets its own, since requests cannot share promises. */
export const elk: LayoutEngine = (graph: ElkNode) =>
  (new ElkApi({ algorithms: ['layered'], workerFactory: () => new Worker() }) as ELK).layout(graph)
