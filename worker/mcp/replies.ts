import type { CallToolResult } from '@modelcontextprotocol/server'
import { clipToTokens } from '../../canvas/scene/tokens.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { OperationName, Output } from '../../protocol/operations.ts'
import type { Board } from '../../protocol/operations/boards.ts'
import { linesOfOmissions } from '../../protocol/omissions.ts'
import type { ExportedFile, StreamedFile } from '../../protocol/operations/export.ts'
import { count, quote, some } from '../../protocol/wording.ts'
import { type Download, whereToDownload } from '../access/download-links.ts'
import type { RequestContext } from '../access/identify.ts'
import { COMMENT_TEXTS } from './comment-texts.ts'
import { HISTORY_TEXTS } from './history-texts.ts'
import { LIBRARY_TEXTS } from './library-texts.ts'
import { STEERING_TEXTS } from './steering-texts.ts'
import { more } from './paging.ts'

/**
 * An operation's result as a model reads it. All that matters is in the text, and there is no
 * `structuredContent`: some clients drop the text beside it, and some drop images.
 */

const cutNote = ({ oauthTokenHash }: RequestContext): string =>
  `\n… Cut to fit one reply. Ask for less${oauthTokenHash ? '' : ', or use the REST route that help names'}.`
/** A longer list of ids only repeats the call. */
const FEW_IDS = 8

/** Steering leads, so that it is never what is cut. */
export function textReply(context: RequestContext, body: string): CallToolResult {
  const { news } = context
  const whole = news.steering ? `${news.steering}\n${body}` : body
  const fits = clipToTokens(whole, LIMITS.replyTokens).length === whole.length
  const text = fits ? whole : clipToTokens(whole, LIMITS.replyTokens - 40) + cutNote(context)
  return { content: [{ type: 'text', text }] }
}

const boardLine = ({ id, title, shapes, url }: Board): string =>
  `${id} ${quote(title)} ${count(shapes, 'shape')} ${url}`
function labelled(label: string, lines: string[]): string[] {
  const all = lines.map((line) => `${label} ${line}`)
  return all.length > 0 ? [some(all, 20, '\n')] : []
}

function drawText(reply: Output<'draw'>): string {
  const { url, diagrams, clock, created, updated, removed, moved, repairs, notes, lints } = reply
  const done = Object.entries({ created, updated, removed, 'moved to make room': moved })
    .filter(([, ids]) => ids.length > 0)
    .map(
      ([verb, ids]) =>
        `${verb} ${verb === 'created' && ids.length > FEW_IDS ? ids.length : some(ids, 2 * FEW_IDS)}`,
    )
  const head = `${done.join('; ') || 'nothing to change'}. clock ${clock} ${url}`
  return [
    head,
    ...(diagrams ? [`diagram ${diagrams.join(', ')}`] : []),
    ...labelled('repaired', repairs),
    ...labelled('note:', notes),
    ...labelled('lint', lints),
  ].join('\n')
}

/** The other operations are answered in JSON. */
const TEXTS: { [Name in OperationName]?: (output: Output<Name>) => string } = {
  listBoards: ({ boards, cursor }) =>
    [...boards.map(boardLine), ...more(cursor)].join('\n') ||
    'No boards yet. draw with create:true makes one.',
  createBoard: (board) => `created ${boardLine(board)}`,
  getBoard: (board) => `${boardLine(board)} clock ${board.clock}`,
  renameBoard: (board) => `renamed ${boardLine(board)}`,
  duplicateBoard: (board) => `copied to ${boardLine(board)}\nTasks, messages and history are not copied.`,
  deleteBoard: ({ deleted }) => `deleted ${deleted}`,
  draw: drawText,
  import: drawText,
  generateImage: drawText,
  exec: ({ result, logs, ...drawn }) =>
    [
      drawText(drawn),
      ...logs.map((line) => `log ${quote(line)}`),
      ...(result === null ? [] : [`result ${JSON.stringify(result)}`]),
    ].join('\n'),
  scene: ({ text }) => text,
  look: ({ caption = '' }) => caption,
  export: ({ name, bytes, caption, omissions }) =>
    linesOfOmissions(omissions)
      .map((line) => `${line}\n`)
      .join('') +
    // After Mermaid the link is a comment, so that the whole reply can be drawn.
    `${name.endsWith('.mmd') ? `${caption}%% ` : ''}${quote(name)} is ${Math.ceil(bytes.length / 1024)} KB. Download it from`,
  downloadCard: ({ name, bytes }) =>
    `${quote(name)} is ${Math.ceil(bytes.length / 1024)} KB. Download it from`,
  help: ({ text }) => text,
  ...STEERING_TEXTS,
  ...COMMENT_TEXTS,
  ...HISTORY_TEXTS,
  ...LIBRARY_TEXTS,
}

export async function replyTo<Name extends OperationName>(
  context: RequestContext,
  name: Name,
  args: Record<string, unknown>,
  { output, repairs }: { output: Output<Name>; repairs: string[] },
): Promise<CallToolResult> {
  // A file would fill the model's context, so it gets the address, which has the same inputs.
  const file = name === 'export' || name === 'downloadCard' ? (output as StreamedFile) : undefined
  if (file && 'stream' in file.bytes) await file.bytes.stream.cancel()
  const address = file
    ? ` ${await whereToDownload(context, { operation: name as Download['operation'], input: args })}`
    : ''
  // A write's reply already holds the repairs.
  const reply = textReply(
    context,
    [
      (TEXTS[name]?.(output) ?? JSON.stringify(output)) + address,
      ...labelled('repaired', 'repairs' in output ? [] : repairs),
    ].join('\n'),
  )
  if (name !== 'look') return reply
  const { bytes, type } = output as ExportedFile
  return { content: [...reply.content, { type: 'image', data: bytes.toBase64(), mimeType: type }] }
}
