import type { Output } from '../../protocol/operations.ts'
import { isHosted } from '../env.ts'
import { type Handler, invokeOnBoard } from './call.ts'

/** The command that started the server reads the file, and only one that git does not ignore. */
export const previewSource: Handler<'previewSource'> = async (call, input) => {
  const { link } = await invokeOnBoard(call, 'sourceOfShape', input)
  const { PROJECT } = call.env
  if (!link || !PROJECT || isHosted(call.env)) return {}
  const response = await PROJECT.fetch('http://project.invalid/', { method: 'POST', body: link })
  return response.json<Output<'previewSource'>>()
}
