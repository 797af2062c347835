import type { App } from '../cards/app/page.ts'
import type { Content } from '../cards/record.ts'
import type { Article } from '../cards/webpage/extract.ts'
import type { CardType } from '../protocol/cards.ts'
import type { DrawingKind, SourceFormat } from '../protocol/file-formats.ts'
import type { Omission } from '../protocol/omissions.ts'
import type { Input } from '../protocol/operations.ts'
import type { Outcome } from '../protocol/problem.ts'
import type { CardToRead, MeasuredReading } from './cards/read-cards.ts'
import type { DrawRequest } from './draw/draw.ts'
import type { DrawnOnCopy } from './draw/draw-on-copy.ts'
import type { BoardCopy, DoneOnCopy } from './editor/board-copy.ts'
import type { Drawing } from './formats/read-tldr.ts'
import type { Graph } from './mermaid/diagram.ts'
import type { PictureRequest } from './render/render-svg.tsx'
import type { ScriptRun } from './script/run-script.ts'

export interface CompactSvg {
  svg: string
  /** The style element of its fonts, which is not in `svg`. */
  style: string
}

export interface Png {
  bytes: Uint8Array
  omissions: Omission[]
  /** The scale that it came to. */
  scale: number
}

export type WritePart = (part: Uint8Array) => Promise<void>

/** What the studio does for the worker. It keeps nothing between calls. */
export interface StudioApi {
  draw(request: DrawRequest, copy: BoardCopy): Promise<Outcome<DoneOnCopy<DrawnOnCopy>>>
  exec(input: Input<'exec'>, copy: BoardCopy): Promise<Outcome<DoneOnCopy<ScriptRun>>>
  readTldr(json: Uint8Array): Promise<Outcome<Drawing>>
  /** Only a PNG comes as bytes. */
  readDrawing(kind: DrawingKind, file: string | Uint8Array): Promise<Outcome<Drawing>>
  readSource(format: SourceFormat, text: string): Promise<Outcome<Graph>>
  readCards(cards: CardToRead[]): Promise<Outcome<MeasuredReading[]>>
  /** The text of a card's download. */
  downloadOf(type: CardType, content: Content): Promise<Outcome<string>>
  /** `tables` are the ids and the texts of the tables that it reads. */
  compileApp(content: Content, tables: [string, string][]): Promise<Outcome<App>>
  readPage(bytes: Uint8Array, url: string, contentType: string): Promise<Outcome<Article>>
  readPdf(bytes: Uint8Array): Promise<Outcome<{ text: string; pages: number; ratio: number }>>
  /** An image at half its width and height, as an upright WebP. */
  smallCopy(bytes: Uint8Array): Promise<Outcome<Uint8Array>>
  svg(request: PictureRequest): Promise<Outcome<{ svg: string; omissions: Omission[] }>>
  /** `scale` is pixels per page pixel. The file goes to `write` in parts, since a large one does not fit in memory beside resvg. */
  png(request: PictureRequest, scale: number, write: WritePart): Promise<Outcome<Omission[]>>
  compactSvg(request: PictureRequest): Promise<Outcome<CompactSvg>>
  /** Never refuses a picture for its size: it gives up colours, and then pixels, to keep to `mostBytes`. */
  compactPng(request: PictureRequest, scale: number, mostBytes: number): Promise<Outcome<Png>>
}
