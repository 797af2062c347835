import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '../files.ts'
import { fromPackage } from '../package-files.ts'
import type { Host, Route } from './hosts.ts'
import { withSettings } from './settings-file.ts'

export interface Change {
  /** From the project's root. */
  file: string
  before?: string
  /** Empty for a file that is removed. */
  after: string
}

export interface Plan {
  changes: Change[]
  /** Skills and other files that differ from the package's, and may have been edited. */
  kept: string[]
}

const BOM = '\ufeff'

/** Everything that `connect` would write. It is all computed first, so that an unreadable file changes nothing. */
export function planFor(root: string, host: Host, route: Route, isForced: boolean): Plan {
  const plan: Plan = { changes: [], kept: [] }
  const bytesOf = (file: string): Buffer | undefined =>
    existsSync(join(root, file)) ? readFileSync(join(root, file)) : undefined

  for (const [names, settings] of Object.entries(host.settings(route))) {
    const choices = names.split('|')
    const file = choices.findLast((name) => existsSync(join(root, name))) ?? choices[0]!
    const bytes = bytesOf(file)
    const before = bytes && textOf(bytes, file)
    const after = withSettings(file, before ?? '', settings)
    const mark = bytes?.toString().startsWith(BOM) ? BOM : ''
    if (after !== (before ?? ''))
      plan.changes.push({ file, before: before && mark + before, after: mark + after })
  }

  const skills = readdirSync(fromPackage('skills')).map(
    (name) => [`${host.skills}/${name}/SKILL.md`, `skills/${name}/SKILL.md`] as const,
  )
  for (const [file, source] of [...skills, ...Object.entries(host.files ?? {})]) {
    const after = readFileSync(fromPackage(source), 'utf8')
    const before = bytesOf(file)?.toString()
    if (route.isDirect && host.files?.[file]) {
      if (before !== undefined) plan.changes.push({ file, before, after: '' })
      continue
    }
    // git may have checked it out with other line ends.
    if (before?.replaceAll('\r\n', '\n') === after) continue
    if (before === undefined || isForced) plan.changes.push({ file, before, after })
    else plan.kept.push(file)
  }
  return plan
}
