import { z } from 'zod'

/** The names in the MCP Apps extension. */
export const APPS = {
  extension: 'io.modelcontextprotocol/ui',
  mimeType: 'text/html;profile=mcp-app',
} as const

/** The tool by which the board's view in a chat follows the board. No model is shown it. */
export const VIEW_TOOL = 'view'

export const viewInput = z.strictObject({
  board: z.string().trim().min(1),
  page: z.string().optional(),
  theme: z.enum(['light', 'dark']).default('light'),
  seen: z.string().optional().describe('A version. The call waits for another'),
  fonts: z.string().max(64).optional().describe('The key of the fonts that the view has'),
  wait: z.number().min(0).default(20).describe('Seconds'),
})

interface Area {
  x: number
  y: number
  w: number
  h: number
}

export interface ViewedShape extends Area {
  id: string
  type: string
  label: string
  /** All of its text, if that is a label, and the page's texts fit in a result. */
  text?: string
  /** An arrow's course. */
  path?: { x: number; y: number }[]
}

export interface BoardView {
  version: string
  id: string
  title: string
  url: string
  canEdit: boolean
  pages: { id: string; name: string }[]
  page: string
  /** From back to front. */
  shapes: ViewedShape[]
  /** How many more shapes are in the picture, which did not fit in the list. */
  unlisted: number
  pins: { id: string; label: string; reason?: string }[]
  bounds: Area
  /** The page, without the style element of its fonts. */
  svg: string
  /** `style` is left out if the view has it. */
  fonts: { key: string; style?: string }
}
