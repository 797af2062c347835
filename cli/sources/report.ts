import type { Client } from '../../protocol/client.ts'
import type { Input } from '../../protocol/operations.ts'
import { webAddressOf } from '../git/web-address.ts'
import { type Drawing, metadataOf } from '../mirror/drawing.ts'
import { inspectAll, isStale, keyOf, usesIn, type Finding } from './survey.ts'

/** Tells a board about the project's code. Only the owner may, so `call` must be the mirror's client. */

type Sources = NonNullable<Input<'reportProject'>['sources']>

/** Gives a board the project's web address, unless it has one. Returns whether the project has one. */
export async function offerRepository(call: Client, root: string, board: string): Promise<boolean> {
  const url = webAddressOf(root)
  if (url) await call('setRepository', { board, url, ifUnset: true })
  return url !== undefined
}

/** Stamps the links that are new, and the cards that match their files. Returns whether the board's metadata has changed. */
export async function stampSources(
  call: Client,
  root: string,
  board: string,
  drawing: Drawing,
): Promise<boolean> {
  const uses = usesIn(drawing)
  const sources: Sources = {}
  const unstamped = uses.filter(({ kind, validated }) => kind === 'follows' || !validated)
  for (const finding of inspectAll(root, unstamped)) {
    const { stamp, text } = finding.now ?? {}
    const isNew = stamp?.link === finding.link && stamp.print !== finding.validated?.print
    // A folder has no text, and no code to compare.
    if (isNew && text !== '' && !isStale(finding))
      sources[keyOf(finding)] = { validated: stamp, current: stamp }
  }
  const isStamped = Object.keys(sources).length > 0
  if (isStamped) await call('reportProject', { board, sources })
  const lacksAddress = uses.some(({ shape }) => shape?.meta.link) && !metadataOf(drawing).repository
  return (lacksAddress && (await offerRepository(call, root, board))) || isStamped
}

/** Has Review flag the shapes whose code has changed or gone. */
export async function flagChangedCode(call: Client, board: string, findings: Finding[]): Promise<void> {
  const stamped = findings.filter(({ kind, validated }) => kind === 'link' && validated)
  const sources = stamped.map((finding) => [
    keyOf(finding),
    { current: { print: 'gone', ...finding.now?.stamp, link: finding.link } },
  ])
  if (sources.length > 0) await call('reportProject', { board, sources: Object.fromEntries(sources) })
}
