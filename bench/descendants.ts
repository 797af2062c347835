import { execFileSync } from 'node:child_process'

export interface Descendant {
  pid: number
  megabytes: number
  args: string[]
}

/** The processes that this one has started, and theirs. */
export function descendants(): Descendant[] {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
  const under = (parent: number): Descendant[] =>
    rows.flatMap(([pid, ppid, rss, ...args]) =>
      Number(ppid) === parent
        ? [{ pid: Number(pid), megabytes: Number(rss) / 1024, args }, ...under(Number(pid))]
        : [],
    )
  return under(process.pid)
}

export const isWorkerd = ({ args }: Descendant): boolean => args[0]!.endsWith('workerd')
