import ElkApi, { type ELK, type ElkNode } from 'elkjs/lib/elk-api.js'
import { Worker } from 'elkjs/lib/elk-worker.min.js'
import type { LayoutEngine } from '../canvas/layout/placing/layered.ts'

/** The package's `Worker` is a stand-in that runs ELK on this thread. One for each layout, as requests share no promises. */
export const elk: LayoutEngine = (graph: ElkNode) =>
  (new ElkApi({ algorithms: ['layered'], workerFactory: () => new Worker() }) as ELK).layout(graph)
