import { type DomUtils, parseDocument } from 'htmlparser2'
import { LIMITS } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import { tooMuchUnpacked } from '../excalidraw/lz-string.ts'
import { unreadable } from '../foreign-drawing.ts'

/** Takes a diagram's pages out of all that draw.io wraps them in. */

export type XmlElement = ReturnType<typeof DomUtils.findAll>[number]

/** The parser's memory grows with these. */
const MOST_TAGS = 200_000

export const childrenOf = (element: XmlElement | undefined, name?: string): XmlElement[] =>
  element?.children.filter(
    (child): child is XmlElement => 'attribs' in child && (!name || child.name === name),
  ) ?? []

/** Counts what one file has unpacked, since each of its pages may be packed. */
class Unpacker {
  private bytes = 0
  private tags = 0

  async inflate(packed: Uint8Array, format: 'deflate' | 'deflate-raw'): Promise<string> {
    const decoder = new TextDecoder()
    let text = ''
    for await (const chunk of new Blob([packed as Uint8Array<ArrayBuffer>])
      .stream()
      .pipeThrough(new DecompressionStream(format))) {
      if ((this.bytes += chunk.length) > LIMITS.importBytes) throw tooMuchUnpacked()
      text += decoder.decode(chunk, { stream: true })
    }
    return text
  }

  parse(xml: string): XmlElement | undefined {
    for (let at = xml.indexOf('<'); at >= 0; at = xml.indexOf('<', at + 1))
      if (++this.tags > MOST_TAGS)
        throw new Problem(
          'too_large',
          `A draw.io file has ${MOST_TAGS} XML tags at most. Nothing was imported.`,
        )
    const root = parseDocument(xml, { xmlMode: true }).children.find((child) => 'attribs' in child) as
      XmlElement | undefined
    // The parser would close what is open, and part of a drawing would pass for all of it.
    if (root?.children.length && !xml.includes(`</${root.name}`)) throw unreadable('The file is cut short.')
    return root
  }

  async textInPng(png: Uint8Array): Promise<string> {
    const view = new DataView(png.buffer, png.byteOffset, png.length)
    for (let at = 8; at + 8 <= png.length; at += 12 + view.getUint32(at)) {
      const chunk = png.subarray(at + 4, at + 8 + view.getUint32(at))
      const head = /^(tEXt|zTXt)mx\w+\0/.exec(String.fromCharCode(...chunk.subarray(0, 20)))
      if (head?.[1] === 'tEXt') return new TextDecoder().decode(chunk.subarray(head[0].length))
      if (!head) continue
      const packed = chunk.subarray(head[0].length + 1)
      // Some versions write the stream without zlib's header, and spaces as plus signs.
      return (await this.inflate(packed, packed[0] === 0x78 ? 'deflate' : 'deflate-raw')).replaceAll('+', ' ')
    }
    throw unreadable('The PNG has no diagram in it.')
  }

  /** XML, which may be URL-encoded, and that deflated and in base64. */
  async open(given: string): Promise<XmlElement | undefined> {
    let text = given.trim()
    if (text && !/^[<%]/.test(text))
      text = await this.inflate(
        Uint8Array.from(atob(text), (each) => each.charCodeAt(0)),
        'deflate-raw',
      )
    for (let round = 0; round < 2 && text.startsWith('%'); round++) text = decodeURIComponent(text)
    return this.parse(text)
  }
}

export async function pagesIn(file: string | Uint8Array): Promise<{ name: string; model?: XmlElement }[]> {
  const unpacker = new Unpacker()
  try {
    let root = await unpacker.open(typeof file === 'string' ? file : await unpacker.textInPng(file))
    if (root?.name === 'svg') root = await unpacker.open(root.attribs.content ?? '')
    if (root?.name === 'mxGraphModel') return [{ name: '', model: root }]
    if (root?.name !== 'mxfile') throw unreadable('The file has no draw.io diagram in it.')
    const pages = []
    for (const diagram of childrenOf(root, 'diagram')) {
      const packed = diagram.children.map((child) => ('data' in child ? child.data : '')).join('')
      pages.push({
        name: diagram.attribs.name ?? '',
        model: childrenOf(diagram, 'mxGraphModel')[0] ?? (await unpacker.open(packed)),
      })
    }
    return pages
  } catch (error) {
    if (error instanceof Problem) throw error
    throw unreadable('The compressed diagram in the file is damaged or cut short.')
  }
}
