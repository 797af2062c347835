import { Hono } from 'hono'
import { OPERATIONS } from '../protocol/operations.ts'
import { SIGN_IN_PATH, signInResponse } from '../protocol/operations/tool-servers.ts'
import { validate } from '../protocol/parse.ts'
import { admit } from './access/admit.ts'
import { requestContextOf } from './access/identify.ts'
import type { App } from './env.ts'
import { invoke, onBoard } from './operations/call.ts'
import { jsonBodyOf } from './read-input.ts'

/** The second half of `addToolServer`, for an owner who is back from signing in to an outside server. */
export const toolServerSignInRoute = new Hono<App>().post(SIGN_IN_PATH, async (c) => {
  const context = await requestContextOf(c)
  const response = validate(signInResponse, await jsonBodyOf(c))
  const { actor, ...reach } = await admit(
    context,
    'addToolServer',
    OPERATIONS.addToolServer,
    response.state.split('.')[0],
  )
  return c.json(
    await onBoard({ ...context, ...reach }, (id) =>
      invoke({ ...context, caller: { actor } }, id, 'finishToolServerSignIn', response),
    ),
  )
})
