import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { shapeFieldsIn } from '../../protocol/changes.ts'
import { conflictOf } from '../../protocol/conflicts.ts'
import { sourceFormatOf } from '../../protocol/file-formats.ts'
import { linkOf, parseSource } from '../../protocol/links.ts'
import { count, quote, words } from '../../protocol/wording.ts'
import type { Connection } from '../connection.ts'
import { EXIT, Failure, failureOf } from '../failure.ts'
import { titleOf } from '../follow/board.ts'
import { presentNameOf } from '../git/renames.ts'
import { describeShape, labelOf, nameOf } from '../merge/describe-shape.ts'
import { type Drawing, metadataOf, parseDrawing, recordsOf } from '../mirror/drawing.ts'
import { type BoardFile, bytesOf, shown } from '../mirror/folder.ts'
import { takeNews } from '../mirror/news.ts'
import { readState } from '../mirror/state.ts'
import { connectAsMirror } from '../mirror/sync-now.ts'
import { syncMirror } from '../mirror/sync.ts'
import type { Options } from '../options.ts'
import { report } from '../terminal.ts'
import { checkPicture } from './kept-pictures.ts'
import { ProjectFiles } from './project-files.ts'
import { flagChangedCode } from './report.ts'
import { cardIn, inspect, inspectAll, isStale, keyOf, printOfCard, usesIn, type Finding } from './survey.ts'

interface Remark {
  /** Only a `problem` fails the check. */
  level: 'problem' | 'fixed' | 'review'
  shape?: string
  /** The shape with its label. */
  about?: string
  text: string
}

/** Looks for a missing file under the name that git says it has now. */
function throughRenames(root: string, finding: Finding): Finding {
  const place = parseSource(finding.link)!
  const exists = (path: string): boolean => existsSync(join(root, path))
  const path = finding.fault && !exists(place.path) && presentNameOf(root, place.path, exists)
  return path
    ? inspect(new ProjectFiles(root), { ...finding, fault: undefined } as Finding, { ...place, path })
    : finding
}

/** Anyone who edits a board can name a file in it. A card is refreshed only if it once held that file, so that none can be read by asking. */
function mayRefresh({ kind, shape, validated }: Finding): boolean {
  const card = cardIn(shape)
  return kind === 'diagram' || (!!card && validated?.print === printOfCard(card, card.text))
}

async function mend({ call }: Connection, board: string, finding: Finding): Promise<void> {
  const { kind, owner, shape, link, validated } = finding
  const now = finding.now!
  const card = cardIn(shape)
  const name = posix.basename(parseSource(now.link)!.path)
  if (kind === 'diagram')
    await call('import', {
      board,
      diagram: owner,
      name,
      kind: sourceFormatOf(name, now.text!) ? kind : 'mermaid',
      file: new Blob([now.text!]),
    })
  else if (kind === 'link')
    await call('draw', {
      board,
      [shape!.type === 'arrow' ? 'arrows' : 'shapes']: [{ id: owner, link: now.link }],
    })
  else {
    const followers = {
      link: linkOf(shape!) === link ? now.link : undefined,
      title: card!.title === titleOf(link) ? titleOf(now.link) : undefined,
    }
    await call('draw', {
      board,
      shapes: [{ id: owner, follows: now.link, text: isStale(finding) ? now.text : undefined, ...followers }],
    })
  }
  // A link that has only been followed to changed code still waits for a review.
  const isUnreviewed = kind === 'link' && validated && validated.print !== now.stamp.print
  await call('reportProject', {
    board,
    sources: {
      [keyOf(finding)]: {
        current: now.stamp,
        validated: isUnreviewed ? { ...validated, link: now.link } : now.stamp,
      },
    },
  })
}

async function checkSource(
  connection: Connection,
  board: string,
  finding: Finding,
  fix: boolean,
): Promise<Remark[]> {
  const { kind, link, validated, now, fault } = finding
  if (!now) return [{ level: 'problem', text: fault!.includes(link) ? fault! : `${link}: ${fault}` }]
  const isChanged = kind === 'link' && validated && validated.print !== now.stamp.print
  const review: Remark[] = isChanged
    ? [{ level: 'review', text: `${now.link} has changed since the shape was validated.` }]
    : []
  const text = words(
    now.link !== link && `${link} is now ${now.link}.`,
    isStale(finding) && `It is stale, since ${now.link} has changed.`,
  )
  if (!text) return review
  if (isStale(finding) && !mayRefresh(finding))
    return [{ level: 'problem', text: `${text} Draw or follow the file again.` }]
  const failure = fix ? await mend(connection, board, finding).catch(failureOf) : undefined
  if (failure) return [{ level: 'problem', text: `${text} ${failure.message}` }]
  return [{ level: fix ? 'fixed' : 'problem', text }, ...review]
}

async function checkBoard(
  connection: Connection,
  board: string,
  drawing: Drawing,
  fix: boolean,
): Promise<Remark[]> {
  const {
    project: { root },
    call,
  } = connection
  const shapes = shapeFieldsIn(recordsOf(drawing))
  const naming = (id: string): Pick<Remark, 'shape' | 'about'> =>
    shapes.has(id)
      ? { shape: nameOf(shapes.get(id)!, shapes), about: describeShape(shapes.get(id)!, shapes) }
      : { shape: id, about: `the diagram ${id}` }
  const remarks = recordsOf(drawing).flatMap((record): Remark[] => {
    const { shape = '' } = conflictOf(record) ?? {}
    return conflictOf(record)
      ? [{ level: 'problem', ...(shapes.has(shape) && naming(shape)), text: labelOf(shapes.get(record.id)!) }]
      : []
  })
  const findings = inspectAll(root, usesIn(drawing)).map((finding) => throughRenames(root, finding))
  await flagChangedCode(call, board, findings)
  for (const finding of findings)
    for (const remark of await checkSource(connection, board, finding, fix))
      remarks.push({ ...naming(finding.owner), ...remark })
  for (const [path, recipe] of Object.entries(metadataOf(drawing).pictures ?? {})) {
    const fault = await checkPicture(connection, board, path, recipe, fix)
    if (fault) remarks.push({ level: fault.isFixed ? 'fixed' : 'problem', text: fault.text })
  }
  return remarks
}

export async function runCheck(options: Options & { fix?: boolean }): Promise<void> {
  const connection = await connectAsMirror(options)
  const { project, own } = connection
  const { bases, files } = readState(project)
  const boardOf = ({ name }: BoardFile): string | undefined =>
    Object.keys(bases).find((id) => bases[id]!.name === name)
  const chosen = files.filter(
    (file) => !options.board || [boardOf(file), file.summary?.title].includes(options.board),
  )
  if (options.board && chosen.length === 0)
    throw new Failure('failed', `No file in ${shown('')} has the board ${quote(options.board)}.`)

  const all: (Remark & { file: string; board?: string })[] = []
  for (const file of chosen) {
    const [board, path] = [boardOf(file), shown(file.name)]
    const remarks: Remark[] =
      file.fault || !board
        ? [{ level: 'problem', text: file.fault ?? 'it could not be loaded. `drawroom status` says why.' }]
        : await checkBoard(
            connection,
            board,
            parseDrawing(bytesOf(project, file), path),
            options.fix === true,
          )
    all.push(...remarks.map((remark) => ({ file: path, board: file.summary?.title, ...remark })))
  }
  if (options.fix) await syncMirror(project, own!, { isThorough: true })
  // What the mirror has to say of these files has just been said.
  await takeNews(project)

  const { problem: problems = [], fixed = [], review = [] } = Object.groupBy(all, ({ level }) => level)
  const lineOf = ({ level, file, board, about, text }: (typeof all)[number]): string =>
    `${{ problem: '', fixed: 'Fixed: ', review: 'To review: ' }[level]}${words(file, board && quote(board))}: ${about ? `${about}: ` : ''}${text}`
  const verdict =
    problems.length > 0
      ? `${count(problems.length, 'problem')}.${options.fix ? '' : ' `drawroom check --fix` follows renames and moved lines, and brings cards and pictures up to date.'}`
      : `Checked ${count(chosen.length, 'board')}: no problems.`
  const listed = (remarks: typeof all): object[] =>
    remarks.map(({ file, board, shape, text }) => ({ file, board, shape, text }))
  report(
    options,
    { boards: chosen.length, problems: listed(problems), fixed: listed(fixed), review: listed(review) },
    [...[...fixed, ...review, ...problems].map(lineOf), verdict].join('\n'),
  )
  if (problems.length > 0) process.exitCode = EXIT.failed.code
}
