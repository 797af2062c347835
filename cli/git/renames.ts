import { literal, tryGit } from './run.ts'

/** How many renames in a row are followed. */
const MOST_STEPS = 20

function renamedIn(root: string, path: string, ...revisions: string[]): string | undefined {
  const fields =
    tryGit(
      root,
      'diff',
      '-z',
      '--relative',
      '--name-status',
      '--find-renames',
      '--diff-filter=R',
      ...revisions,
      '--',
    ) ?? []
  const renames = fields.flatMap((from, i) => (i % 3 === 1 ? { from, to: fields[i + 1]! } : []))
  // A folder has gone where its files did.
  const inside = renames.find(
    ({ from, to }) => from.startsWith(`${path}/`) && to.endsWith(from.slice(path.length)),
  )
  return (
    renames.find(({ from }) => from === path)?.to ?? inside?.to.slice(0, path.length - inside.from.length)
  )
}

/** git sees no rename until the new name is added, so this looks for the same content among untracked files. */
function untrackedCopyOf(root: string, path: string): string | undefined {
  const [blob] = tryGit(root, 'rev-parse', `HEAD:./${path}`) ?? []
  const untracked =
    (blob && tryGit(root, 'ls-files', '-z', '--others', '--exclude-standard')?.slice(0, 500)) || []
  const blobs = untracked.length > 0 ? tryGit(root, 'hash-object', '--', ...untracked)?.[0]?.split('\n') : []
  return untracked[blobs?.indexOf(blob!) ?? -1]
}

/** The name that a missing file has now, if git can tell. */
export function presentNameOf(
  root: string,
  missing: string,
  exists: (path: string) => boolean,
): string | undefined {
  let path: string | undefined = missing
  for (let step = 0; path && !exists(path); step++) {
    if (step === MOST_STEPS) return undefined
    const [last]: string[] = tryGit(root, 'log', '-1', '--format=%H', '--', literal(path)) ?? []
    path =
      renamedIn(root, path, 'HEAD') ??
      untrackedCopyOf(root, path) ??
      (last && renamedIn(root, path, `${last}^`, last))
  }
  return path || undefined
}
