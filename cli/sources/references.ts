import { isAbsolute, posix } from 'node:path'
import { cardTypeOf, isCardType } from '../../protocol/cards.ts'
import { isRecord, type JsonSchema } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { parseSource, placeInProject } from '../../protocol/links.ts'
import { quote } from '../../protocol/wording.ts'
import type { Connection } from '../connection.ts'
import { Failure, failureOf } from '../failure.ts'
import { titleOf } from '../follow/board.ts'
import { pathIn } from '../follow/listing.ts'
import { git, literal, requireRepository, tryGit } from '../git/run.ts'
import { stampDiagram } from './diagram-files.ts'
import { type Excerpt, excerptAt } from './excerpt.ts'
import { ignoredAmong, ProjectFiles } from './project-files.ts'
import { offerRepository } from './report.ts'

/** `file` and `git` in a `draw`, which the command replaces with their content before the server sees the call. */

type Fields = Record<string, unknown>

const fromRoot = (root: string, path: string): string => (isAbsolute(path) ? pathIn(root, path) : path)

function textAt(root: string, file: unknown): Excerpt & { text: string } {
  const place = typeof file === 'string' ? parseSource(fromRoot(root, file)) : undefined
  if (!place)
    throw new Failure(
      'failed',
      'it must be a path inside the project, such as src/pay.ts, src/pay.ts#L10-L30 or src/pay.ts#charge.',
    )
  const { text, ...excerpt } = excerptAt(new ProjectFiles(root), place)
  if (!text)
    throw new Failure(
      'failed',
      `${place.path} is empty, a folder, or not UTF-8 text. \`drawroom import\` takes any file.`,
    )
  return { ...excerpt, text }
}

function diffOf(root: string, range: unknown, only: unknown): string {
  // An option could write a file, and `HEAD:path` would name a file that is not to be read.
  const revisions = typeof range === 'string' ? range.trim().split(/\s+/) : []
  if (revisions.length === 0 || revisions.length > 2 || !revisions.every((each) => /^[^-:][^:]*$/.test(each)))
    throw new Failure('failed', 'it must be a revision or a range, such as HEAD or main..HEAD.')
  requireRepository(root)
  for (const each of revisions.flatMap((revision) => revision.split(/\.{2,3}/)))
    if (each && !tryGit(root, 'rev-parse', '--verify', `${each.replace(/\^!$/, '')}^{commit}`))
      throw new Failure('failed', `this repository has no commit ${quote(each)}.`)
  const within = only ? parseSource(fromRoot(root, String(only)))?.path : '.'
  if (!within) throw new Failure('failed', 'its "file" must be a path inside the project.')
  const diff = (...more: string[]): string =>
    git(
      root,
      'diff',
      '--relative',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      '--src-prefix=a/',
      '--dst-prefix=b/',
      ...more,
    ).toString()
  const paths = diff('-z', '--name-only', '--no-renames', ...revisions, '--', literal(within))
    .split('\0')
    .filter(Boolean)
  const left = [...ignoredAmong(root, paths), ...paths.filter((path) => path.endsWith('.tldr'))]
  const text = diff(...revisions, '--', literal(within), ...left.map((path) => `:(exclude,literal)${path}`))
  if (!text) throw new Failure('failed', `${quote(String(range))} changes no file that may be shown.`)
  return text
}

function cardFrom(root: string, { file, git: range, ...shape }: Fields): Fields {
  if (shape.text ?? shape.spec) throw new Failure('failed', 'give it or the content itself, not both.')
  if (range)
    return { type: 'diff', title: String(range), ...shape, text: diffOf(root, range, file), follows: '' }
  if (shape.type !== undefined && !isCardType(String(shape.type)))
    throw new Failure('failed', 'only a card shows a file. For a shape that leads to one, give "link".')
  const { text, link } = textAt(root, file)
  const { path, lines } = parseSource(link)!
  const type = /\.(mmd|mermaid)$/i.test(path) ? 'mermaid' : lines ? 'code' : (cardTypeOf(path) ?? 'code')
  const lang =
    (shape.type ?? type) === 'code' && link !== path ? posix.extname(path).slice(1) || undefined : undefined
  return { type, title: titleOf(link), link, lang, ...shape, text, follows: link }
}

function blaming<Result>(field: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw Object.assign(new Failure('failed', `${field}: ${failureOf(error).message}`), {
      code: 'bad_input',
      field,
    })
  }
}

/** Returns the input to send, and a function to call once the server has drawn it. */
export function resolveReferences(
  connection: Connection,
  given: Fields,
): { input: Fields; afterwards(board: string): Promise<void> } {
  const {
    project: { root },
    call,
  } = connection
  const { file, git: range, ...input } = given
  if (range) throw new Failure('failed', 'git: it goes in a card, in "shapes".')
  if (file && input.mermaid) throw new Failure('failed', 'file: give it or "mermaid", not both.')
  const source = file ? blaming('file', () => textAt(root, file)) : undefined
  if (source) {
    input.mermaid = source.text
    input.diagram ||= posix
      .parse(parseSource(source.link)!.path)
      .name.replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .slice(0, LIMITS.nameLength)
  }

  let hasSourceLink = String(input.mermaid).includes('click')
  for (const list of ['shapes', 'arrows']) {
    if (!input[list] || typeof input[list] !== 'object') continue
    input[list] = [input[list]].flat().map((item: unknown, i) => {
      if (!isRecord(item)) return item
      const isReference = list === 'shapes' && (item.file || item.git)
      const { file: _file, git: _git, ...plain } = item
      const fields = isReference
        ? blaming(`shapes[${i}].${item.git ? 'git' : 'file'}`, () => cardFrom(root, item))
        : list === 'shapes'
          ? plain
          : item
      const link = typeof fields.link === 'string' ? fromRoot(root, fields.link) : undefined
      hasSourceLink ||= placeInProject(link) !== undefined
      return link ? { ...fields, link } : fields
    })
  }

  async function afterwards(board: string): Promise<void> {
    // The drawing is done, even if this caller may not set the address.
    if (hasSourceLink) await offerRepository(call, root, board).catch(failureOf)
    if (source) await stampDiagram(connection, board, String(input.diagram), source.stamp)
  }
  return { input, afterwards }
}

/** The schema of the `draw` tool, with the fields that only the bridge takes. */
export function withReferenceFields(schema: JsonSchema): JsonSchema {
  const { shapes } = schema.properties!
  const properties = {
    ...shapes!.items!.properties,
    file: { type: 'string', description: 'Show this path' },
    git: { type: 'string' },
  }
  return {
    ...schema,
    properties: {
      ...schema.properties,
      shapes: { ...shapes, items: { ...shapes!.items, properties } },
      file: { type: 'string' },
    },
  }
}
