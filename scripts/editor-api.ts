import { readFile } from 'node:fs/promises'
import type { ApiEntry } from '../protocol/editor-api.ts'
import { fromRoot } from './paths.ts'

/** Methods that need a browser, a network or a person, or that hand out the editor's insides. */
const UNAVAILABLE =
  /^(dispose|dispatch|emit|focus|blur|crash|bail.*|undo|redo|can(Undo|Redo)|squashToMark|clearHistory|loadSnapshot|getSnapshot|getContainer.*|get\w+Util.*|getCurrentTool|setCurrentTool|setTool|removeTool|getStateDescendant|.*External.*|.*DeepLink.*|animate.*|slideCamera|.*Following.*|.*RichTextEditor|.*Theme.*|getTextOptions|.*EventAs.*|wasEvent.*|updateViewportScreenBounds|updatePointer|updateInstanceState|setEditingShape|setCroppingShape|.*TemporaryAssetPreview)$/

const typesOf = (name: string): Promise<string> =>
  readFile(fromRoot('node_modules/@tldraw', name, 'dist-cjs/index.d.ts'), 'utf8')

const oneLine = (text: string): string =>
  text
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .trim()

/** A doc comment's first paragraph, and its first example. */
function docsOf(comment = ''): Pick<ApiEntry, 'summary' | 'example'> {
  const text = comment
    .replace(/^\s*(\/\*\*|\*\/|\* ?)/gm, '')
    .replace(/\{@link ([^}]+)\}/g, '$1')
    .trim()
  const example = /```ts\n([^]*?)\n\s*```/.exec(text)?.[1]?.trim()
  return {
    summary: oneLine(text.split(/\n\s*\n|^@/m)[0]!),
    example: example && example.length < 400 ? example : undefined,
  }
}

/** The Editor's methods that a script may call, and the props of each shape, from the installed tldraw's types. */
export async function editorApi(): Promise<ApiEntry[]> {
  const editor = /^export declare class Editor\b[^]*?^}/m.exec(await typesOf('editor'))![0]
  const entries = new Map<string, ApiEntry>()
  for (const [, comment, name, rest] of editor.matchAll(
    /^( {4}\/\*\*(?:(?!\*\/)[^])*\*\/\n)? {4}(\w+)([(<].*(?:\n {5,}.*|\n {4}[})].*)*)/gm,
  )) {
    const signature = oneLine(name! + rest!).replace(/;$/, '')
    if (
      name === 'constructor' ||
      name!.startsWith('_') ||
      UNAVAILABLE.test(name!) ||
      signature.includes('Promise<')
    )
      continue
    if (!entries.has(name!))
      entries.set(name!, { name: name!, kind: 'method', signature, ...docsOf(comment) })
  }
  const props = /^export declare interface (TL\w+(?:Shape|Binding)Props) \{([^]*?)^}/gm
  for (const [, name, body] of (await typesOf('tlschema')).matchAll(props)) {
    entries.set(name!, { name: name!, kind: 'type', signature: `${name} { ${oneLine(body!)} }`, summary: '' })
  }
  if (!entries.has('createShapes') || !entries.has('TLGeoShapeProps'))
    throw new Error("tldraw's types have changed their form")
  return [...entries.values()]
}
