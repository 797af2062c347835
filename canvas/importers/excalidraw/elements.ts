import { z } from 'zod'
import { parseJson, unreadable } from '../foreign-drawing.ts'
import { unpackLzString } from './lz-string.ts'

/** Reads an Excalidraw file. Old ones lack many fields, and programs write others wrongly, so each has a default. */

const number = z.number().catch(0)
const text = z.string().optional().catch(undefined)
const binding = z.object({ elementId: z.string() }).optional().catch(undefined)

const elementSchema = z.object({
  ...{
    id: z.coerce.string(),
    type: z.string(),
    x: number,
    y: number,
    width: number,
    height: number,
    angle: number,
  },
  ...{ strokeColor: z.string().catch('#1e1e1e'), backgroundColor: text, fillStyle: text, strokeStyle: text },
  ...{
    roughness: number,
    opacity: z.number().catch(100),
    roundness: z.unknown().optional(),
    strokeSharpness: text,
  },
  ...{
    isDeleted: z.boolean().catch(false),
    groupIds: z.array(z.string()).catch([]),
    frameId: text,
    link: text,
    name: text,
  },
  ...{
    text,
    originalText: text,
    containerId: text,
    fontSize: z.number().catch(20),
    fontFamily: z.number().catch(1),
  },
  ...{
    textAlign: text,
    verticalAlign: text,
    autoResize: z.boolean().catch(true),
    fileId: text,
    elbowed: z.boolean().catch(false),
  },
  points: z.array(z.array(z.number()).min(2)).catch([]),
  ...{
    startBinding: binding,
    endBinding: binding,
    startArrowhead: text,
    endArrowhead: z.string().nullable().catch('arrow'),
  },
  /** What our own export adds. */
  customData: z
    .object({ drawroom: z.object({ type: text, icon: text }) })
    .optional()
    .catch(undefined),
})

const fileSchema = z.object({
  elements: z.array(elementSchema.optional().catch(undefined)),
  files: z.record(z.string(), z.object({ dataURL: text }).catch({ dataURL: undefined })).catch({}),
})

export type Element = z.infer<typeof elementSchema>

/** Obsidian keeps the drawing in the last such fence of a Markdown file. */
function jsonIn(file: string): string {
  if (file.trimStart().startsWith('{')) return file
  const opening = [...file.matchAll(/^```(compressed-)?json[ \t]*\r?$/gm)].at(-1)
  if (!opening) throw unreadable('The file has no Excalidraw drawing in it.')
  const [body = ''] = file.slice(opening.index + opening[0].length).split(/^```/m, 1)
  return opening[1] ? unpackLzString(body.replace(/[\s=]/g, '')) : body
}

export function readElements(file: string): {
  elements: (Element | undefined)[]
  files: z.infer<typeof fileSchema>['files']
} {
  const { data } = fileSchema.safeParse(parseJson(jsonIn(file)))
  if (!data) throw unreadable('The file is JSON, but not an Excalidraw drawing: it has no "elements".')
  return data
}
