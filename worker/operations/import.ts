import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js'
import type { TLRecord } from '@tldraw/tlschema'
import { marked } from 'marked'
import type { DiagramSource } from '../../canvas/draw/draw.ts'
import type { Drawing } from '../../canvas/formats/read-tldr.ts'
import { videoDrawing } from '../../canvas/formats/video-drawing.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { IMPORT_KINDS } from '../../protocol/operations/import.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { inspectMedia } from '../uploads/inspect.ts'
import { Uploads } from '../uploads/uploads.ts'
import { type Call, invoke, onBoard } from './call.ts'
import { completed, drawWith } from './draw.ts'

const EXTENSIONS: [RegExp, (typeof IMPORT_KINDS)[number]][] = [
  [/\.tldr(\.json)?$/i, 'tldr'],
  [/\.(mmd|mermaid)$/i, 'mermaid'],
  [/\.(png|jpe?g|gif|webp|avif|svg)$/i, 'image'],
  [/\.(mp4|m4v|webm|mov)$/i, 'video'],
]

export function importFile(
  call: Call,
  { name, content, page, diagram, replace, expect, kind: stated }: Input<'import'>,
): Promise<Output<'import'>> {
  const bytes = content === undefined ? (call.file ?? new Uint8Array()) : new TextEncoder().encode(content)
  const kind = stated ?? EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1]
  if (!kind) {
    const fix = /\.(md|mdx|markdown|txt)$/i.test(name)
      ? 'To draw the Mermaid diagrams in it, add kind=mermaid.'
      : 'A .tldr, .mmd, image or video file can be; `kind` says which it is.'
    throw new Problem('bad_file', `${quote(name)} cannot be imported as it is. ${fix}`, 'name')
  }
  if (replace && (kind !== 'tldr' || page !== undefined))
    throw new Problem(
      'bad_input',
      'only a .tldr file replaces a board, and it replaces every page.',
      'replace',
    )
  if (expect !== undefined && !replace) throw new Problem('bad_input', 'it goes with `replace`.', 'expect')
  if (bytes.length === 0)
    throw new Problem('bad_file', `${quote(name)} is empty. Send the file's bytes as the body.`)
  const stem =
    name
      .replace(/^.*[\\/]|\.[^.]*$/g, '')
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/^[-_]+|-+$/g, '')
      .slice(0, 24)
      .toWellFormed() || 'd'

  return onBoard(call, async (id) => {
    const uploads = new Uploads(call.env.UPLOADS, id)
    if (kind === 'image') {
      const image = await uploads.stage(bytes)
      const shape = {
        id: `${stem}-${fingerprint(image.src)}`,
        type: 'image',
        text: name,
        src: image.src,
      } as const
      return drawWith(call, id, { input: { shapes: [shape], page }, images: { [image.src]: image } }, uploads)
    }
    const add = async (drawing: Drawing): Promise<Output<'import'>> => {
      const input = { drawing, page, replace, expect, storeImages: () => uploads.store() }
      return completed(call, id, await invoke(call, id, 'importDrawing', input))
    }
    if (kind === 'video') {
      const video = await uploads.stageMedia(bytes)
      if (!video.mimeType.startsWith('video/'))
        throw new Problem('bad_file', `${quote(name)} is an image, not a video.`)
      return add(videoDrawing(`${stem}-${fingerprint(video.src)}`, name, video))
    }
    const text = textOf(bytes, name)
    if (kind === 'mermaid')
      return drawWith(
        call,
        id,
        { input: { page, diagram }, images: {}, diagrams: diagramsIn(text, name, stem, diagram) },
        uploads,
      )
    const read = unwrap(await call.env.STUDIO.readTldr(text))
    return add({ ...read, records: await withImagesStored(uploads, read.records, read.repairs) })
  })
}

function textOf(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: false }).decode(
      bytes,
    )
    if (!text.includes('\0')) return text
  } catch {
    // Refused below, as a file with no text in it is.
  }
  throw new Problem('bad_file', `${quote(name)} is not UTF-8 text. Save it again with the encoding UTF-8.`)
}

/** The fences of a Markdown file, or else the whole text. */
function diagramsIn(text: string, name: string, stem: string, diagram: string | undefined): DiagramSource[] {
  if (text.length > 10 * LIMITS.mermaidLength)
    throw new Problem('too_large', `A file of diagrams is ${10 * LIMITS.mermaidLength} characters at most.`)
  const found = fencesIn(text)
  if (found.length === 0 && /\.(md|mdx|markdown)$/i.test(name))
    throw new Problem('bad_file', `${quote(name)} has no \`\`\`mermaid fence.`)
  if (found.length > LIMITS.fileDiagrams)
    throw new Problem(
      'too_large',
      `${quote(name)} has ${found.length} diagrams; the limit is ${LIMITS.fileDiagrams}.`,
    )
  const sources = found.length > 0 ? found : [{ text, firstLine: 1 }]
  return sources.map((source, i) => ({
    ...source,
    stem,
    name: diagram && (i === 0 ? diagram : `${diagram}-${i + 1}`),
  }))
}

/** Markdown's parser says which code is Mermaid but not where it is, so each fence is found after the one before. */
function fencesIn(markdown: string): DiagramSource[] {
  if (!/(```|~~~)\s*\{?mermaid/i.test(markdown)) return []
  // The parser misses a closing fence that has a tab after it.
  const lines = markdown.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const bare = lines.map((line) => line.replace(/^[\s>*+\d.)-]*/, ''))
  const found: DiagramSource[] = []
  let next = 0
  void marked.walkTokens(marked.lexer(lines.join('\n')), (token) => {
    if (token.type !== 'code' || token.codeBlockStyle === 'indented') return
    const own = token.raw.trim().split('\n')
    const opening = Math.max(next, bare.indexOf(own[0]!.trim(), next))
    if (/^\{?mermaid\b/i.test(token.lang ?? '')) found.push({ text: token.text, firstLine: opening + 2 })
    next = opening + own.length
  })
  return found
}

/** A drawing's embedded images and videos go to R2: as records they would be past the size of a row. */
async function withImagesStored(
  uploads: Uploads,
  records: TLRecord[],
  repairs: string[],
): Promise<TLRecord[]> {
  const stored: TLRecord[] = []
  for (const record of records) {
    if (
      record.typeName !== 'asset' ||
      record.type === 'bookmark' ||
      !/^(data|asset):/.test(record.props.src ?? '')
    ) {
      stored.push(record)
      continue
    }
    const bytes = await uploads.bytesAt(record.props.src!)
    const isMedia = bytes && (await inspectMedia(bytes))
    const isKept = bytes && record.props.src!.length < LIMITS.recordBytes / 2
    if (!isMedia && !isKept) {
      const why = bytes ? 'is damaged' : 'is not in the file'
      repairs.push(`the ${record.type} ${quote(record.props.name, 60)} ${why} → an empty placeholder`)
    }
    const src = isMedia ? (await uploads.stageMedia(bytes)).src : isKept ? record.props.src : null
    stored.push({ ...record, props: { ...record.props, src } } as TLRecord)
  }
  return stored
}
