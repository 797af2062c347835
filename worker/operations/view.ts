import { boundsOfPicture } from '../../canvas/render/subject.ts'
import { hasRole } from '../../protocol/actor.ts'
import { type BoardView, VIEW_TOOL, viewInput } from '../../protocol/apps.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { validate } from '../../protocol/parse.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { admit } from '../access/admit.ts'
import type { RequestContext } from '../access/identify.ts'
import { limitHeavyCalls } from '../access/rate-limits.ts'
import { allowanceFor } from '../uploads/embed-images.ts'
import { Uploads } from '../uploads/uploads.ts'
import { invoke, onBoard, urlOf } from './call.ts'
import { withUploads } from './export.ts'
import { listen, longPoll } from './listen.ts'

/** A page as the view in a chat shows it, once it differs from what the view has seen. */
export async function viewBoard(context: RequestContext, args: unknown): Promise<BoardView | undefined> {
  const { board: reference, page, theme, seen, fonts, wait } = validate(viewInput, args)
  const { actor, ...reach } = await admit(context, VIEW_TOOL, { role: 'viewer' }, reference)
  const { env, identity } = context
  const { changed } = await onBoard({ env, ...reach }, async (id) => {
    const look = (): ReturnType<typeof invoke<'view'>> =>
      invoke({ env, news: {}, caller: { actor } }, id, 'view', { page, seen })
    if (!seen) return look()
    const socket = await listen(env, id, actor, 'isWatcher')
    return longPoll(socket, { seconds: wait, look, isWorthGiving: (reply) => 'changed' in reply })
  })
  if (!changed) return undefined

  // A view on a busy board must not use up the agent's own pictures.
  await limitHeavyCalls({ ...context, identity: { ...identity, id: `${identity.id} ${VIEW_TOOL}` } })
  const { content, ...view } = changed
  const url = urlOf(context, view.id)
  const request = await withUploads(new Uploads(env.UPLOADS, view.id), content, 'svg', allowanceFor('svg'))
  const whole = unwrap(await env.STUDIO.svg({ ...request, theme }))
  if (whole.length > LIMITS.viewBytes)
    throw new Problem(
      'too_large',
      `A page in a chat is ${megabytes(LIMITS.viewBytes)} at most. Open it at ${url}`,
    )
  const [style] = /<style>.*?<\/style>/s.exec(whole)!
  const key = fingerprint(style)
  return {
    ...view,
    url,
    canEdit: hasRole(actor, 'editor'),
    bounds: boundsOfPicture(content.entries),
    svg: whole.replace(style, ''),
    fonts: { key, style: key === fonts ? undefined : style },
  }
}
