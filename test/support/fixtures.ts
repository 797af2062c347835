import { readFileSync } from 'node:fs'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { fromRoot } from '../../scripts/paths.ts'

const read = (name: string): Required<Pick<DrawInput, 'shapes' | 'arrows'>> & DrawInput =>
  JSON.parse(readFileSync(fromRoot('test/fixtures/architecture', `${name}.json`), 'utf8'))

/** The reference job: a diagram of 12 nodes, a revision of it, and calls that grow it to 200 and 1,000 nodes. */
export const ARCHITECTURE = {
  draw: read('draw'),
  revise: read('revise'),
  grow200: read('grow200'),
  grow1000: read('grow1000'),
}
