import type { Editor, TLShapeId } from 'tldraw'
import { isRecord } from '../../protocol/json-schema.ts'
import { namesOf } from '../../protocol/lists.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import { chosenNameOf, recordIdOf } from '../../protocol/shape-names.ts'
import type { CopiedBoard } from '../editor/board-copy.ts'
import type { Outline } from '../outline/outline.ts'

const ID_KEYS = ['id', 'parentId', 'fromId', 'toId', 'groupId']
const IS_RECORD_ID = /^(shape|page|binding|asset):/

/** Lets a script write `'db'` or `'_7'` wherever tldraw wants a shape's record id. */
export class ShortIds {
  private readonly outline: Outline

  constructor(
    private readonly editor: Editor,
    private readonly board: CopiedBoard,
  ) {
    this.outline = board.outline
  }

  idOf(name: string): TLShapeId {
    return this.outline.named(name)?.id ?? recordIdOf(name)
  }

  nameOf(id: TLShapeId): string {
    return this.outline.get(id)?.name ?? chosenNameOf(id) ?? id
  }

  /** Replaces each shape's record id in a JSON text with its short id. */
  shortened(json: string): string {
    return json.replace(/"(?:[^"\\]|\\.)*"/g, (literal) => {
      const id = literal.slice(1, -1) as TLShapeId
      const isShape = id.startsWith('shape:') && (this.outline.get(id) ?? this.editor.store.has(id))
      return isShape ? JSON.stringify(this.nameOf(id)) : literal
    })
  }

  /** A method's arguments, with record ids in the places where its signature names shapes. */
  resolve(method: string, signature: string, args: unknown[]): unknown[] {
    const parameters = parametersOf(signature)
    // tldraw ignores an unknown id, which would hide a script's mistake.
    const mustExist = (key: string): boolean =>
      !/^(get|has|is|can|delete)/.test(method) &&
      key !== 'groupId' &&
      !(key === 'id' && method.startsWith('create'))
    const convert = (value: string, key: string): string => {
      const id = IS_RECORD_ID.test(value) ? value : this.idOf(value)
      const isNewToo = method === 'createShapes' && key === 'parentId'
      if (id.startsWith('shape:') && mustExist(key) && !isNewToo && !this.editor.store.has(id as TLShapeId)) {
        // It may be outside the copy. If it is not, the nearest id is looked for on the page.
        this.board.needRecord(id)
        this.board.needPages([this.editor.getCurrentPageId()])
        throw new Error(
          `no shape has the id ${quote(value)}.${didYouMean(value, namesOf(this.outline.all()))}`,
        )
      }
      return id
    }
    const inItem = (item: unknown, type: string): unknown => {
      if (typeof item === 'string') return /\bTLShape(Id)?\b|TLParentId/.test(type) ? convert(item, '') : item
      if (!isRecord(item) || !/Shape|Binding|groupId/.test(type)) return item
      const keys = ID_KEYS.filter(
        (key) => typeof item[key] === 'string' && !(key === 'id' && method.includes('Binding')),
      )
      return { ...item, ...Object.fromEntries(keys.map((key) => [key, convert(item[key] as string, key)])) }
    }
    return args.map((arg, i) => {
      const type = parameters[Math.min(i, parameters.length - 1)] ?? ''
      return Array.isArray(arg) ? arg.map((item) => inItem(item, type)) : inItem(arg, type)
    })
  }
}

function parametersOf(signature: string): string[] {
  const parameters = ['']
  let depth = 0
  for (const character of signature.replaceAll('=>', '').slice(signature.indexOf('(') + 1)) {
    if ('([{<'.includes(character)) depth++
    if (')]}>'.includes(character) && --depth < 0) break
    if (character === ',' && depth === 0) parameters.push('')
    else parameters[parameters.length - 1] += character
  }
  return parameters
}
