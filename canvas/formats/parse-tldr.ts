import { getManyValues, none } from 'stream-chain/core'
import { Assembler } from 'stream-json/core/assembler.js'
import { jsonParser, type Token } from 'stream-json/core/parser.js'
import { isRecord } from '../../protocol/json-schema.ts'
import { Problem } from '../../protocol/problem.ts'
import { refuseLargeLean } from './lean-tldr.ts'
import { LongString } from './long-string.ts'

/** A record as the file has it, which nothing has checked yet. */
export interface ParsedRecord {
  record: Record<string, unknown>
  /** Its long data URLs as bytes, by the short ones that it has in their place. A damaged one has none. */
  files: Map<string, Uint8Array | undefined>
}

/** Where the records are in a `.tldr` file, and in what programs save of `getSnapshot()`. */
const RECORDS = /^(records|(document\/)?store)$/

/**
 * Reads a `.tldr` file as it arrives, and holds one record at a time. Returns what is left of the file without
 * the records that it has handed to `onRecord`.
 */
export async function parseTldr(
  texts: AsyncIterable<string>,
  onRecord: (parsed: ParsedRecord) => Promise<void>,
): Promise<unknown> {
  const tokenise = jsonParser({ packStrings: false, streamKeys: false, streamNumbers: false })
  const assembler = new Assembler<Record<string, unknown>>()
  let files: ParsedRecord['files'] = new Map()
  let string = new LongString(null)
  /** Characters since the last record. */
  let held = 0

  function tokensOf(text: string | typeof none): Token[] {
    try {
      const tokens = tokenise(text as string)
      return tokens === none ? [] : getManyValues(tokens)
    } catch (error) {
      const cause = (error as Error).message.replace(/^parser( cannot parse input:| has|:) /i, '')
      throw new Problem(
        'bad_file',
        `The file is damaged or cut short: it is not whole JSON (${cause}). Nothing was imported.`,
      )
    }
  }

  /** Takes the object that has just ended out of its parent, if it is a record. */
  function takeRecord(ended: Record<string, unknown>): ParsedRecord | undefined {
    const { current: parent, depth } = assembler
    if (depth < 2 || depth > 3 || !RECORDS.test(assembler.path.join('/'))) return undefined
    if (Array.isArray(parent)) parent.pop()
    else for (const key in parent) if (parent[key] === ended) delete parent[key]
    const parsed = { record: ended, files }
    files = new Map()
    held = 0
    return parsed
  }

  async function consume(tokens: Token[]): Promise<void> {
    for (const token of tokens) {
      const { current } = assembler
      if (token.name === 'startString') string = new LongString(assembler.key)
      else if (token.name === 'stringChunk') string.add(token.value)
      else if (token.name === 'endString') {
        const text = string.end(files)
        held += text.length
        assembler.stringValue(text)
      } else {
        held += token.name === 'keyValue' ? token.value.length : 1
        assembler.consume(token)
      }
      const parsed = token.name === 'endObject' && takeRecord(current!)
      if (parsed) await onRecord(parsed)
    }
    refuseLargeLean(Math.max(held, string.length), 'Nothing was imported.')
  }

  for await (const text of texts) await consume(tokensOf(text))
  await consume(tokensOf(none))
  return asTldr(assembler.current)
}

function asTldr(rest: unknown): unknown {
  const snapshot = isRecord(rest) && !rest.records ? (rest.document ?? rest) : undefined
  if (!isRecord(snapshot) || !isRecord(snapshot.store) || !isRecord(snapshot.schema)) return rest
  return { tldrawFileFormatVersion: 1, schema: snapshot.schema, records: Object.values(snapshot.store) }
}
