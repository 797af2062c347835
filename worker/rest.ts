import { Hono } from 'hono'
import { type Contract, hasBody } from '../protocol/contract.ts'
import { LIMITS } from '../protocol/limits.ts'
import { headerOf, OMISSIONS_HEADER } from '../protocol/omissions.ts'
import { OPERATION_NAMES, OPERATIONS } from '../protocol/operations.ts'
import type { StreamedFile } from '../protocol/operations/export.ts'
import { requestContextOf } from './access/identify.ts'
import type { App } from './env.ts'
import { INERT } from './inert.ts'
import { bodyLimitOf, jsonBodyOf, queryOf } from './read-input.ts'
import { runOperation } from './run-operation.ts'

/** A route for each contract. */
export const restRoutes = new Hono<App>()

for (const name of OPERATION_NAMES) {
  const contract: Contract = OPERATIONS[name]
  const limitBody = bodyLimitOf(
    name === 'import' ? LIMITS.drawingBytes : contract.consumes ? LIMITS.importBytes : LIMITS.requestBytes,
  )
  restRoutes.on(
    contract.method,
    contract.path.replace(/{(\w+)}/g, ':$1'),
    async (c, next) => {
      const isMeasured = c.req.header('content-length') !== undefined
      // A body of unstated length is read whole to be measured, and a stranger's file must not fill the memory.
      if (contract.consumes && !isMeasured) await requestContextOf(c)
      // An import counts its own bytes as it reads them.
      return name === 'import' && !isMeasured ? next() : limitBody(c, next)
    },
    async (c) => {
      const context = await requestContextOf(c, { operation: name, board: c.req.param('board') })
      const input = hasBody(contract) ? await jsonBodyOf(c) : queryOf(c, contract)
      const file =
        name === 'import'
          ? (c.req.raw.body ?? undefined)
          : contract.consumes && new Uint8Array(await c.req.arrayBuffer())
      const key = c.req.header('idempotency-key')
      const { output } = await runOperation(
        context,
        name,
        { ...input, ...c.req.param(), ...(key && { key }) },
        file,
      )
      return contract.produces ? fileResponse(output as StreamedFile) : c.json({ ...output, ...context.news })
    },
  )
}

/** A page is saved by default: shown here it would have no script, as nothing of a board's may run in our origin. */
export function fileResponse(
  { name, type, bytes, omissions = [] }: StreamedFile,
  manner: 'attachment' | 'inline' = type.startsWith('text/html') ? 'attachment' : 'inline',
): Response {
  // RFC 8187's encoding leaves nothing of a board's title that could end the header.
  const encoded = encodeURIComponent(name.replace(/[\\/:]/g, '-')).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  )
  return new Response('stream' in bytes ? bytes.stream : (bytes as Uint8Array<ArrayBuffer>), {
    headers: {
      ...INERT,
      ...(omissions.length > 0 && { [OMISSIONS_HEADER]: headerOf(omissions) }),
      'content-type': type,
      'content-disposition': `${manner}; filename*=UTF-8''${encoded}`,
    },
  })
}
