import { execFileSync } from 'node:child_process'

/** Gives the command lines of a process and all that it has started, even once they have lost their parent. */
export function familyOf(root: number) {
  const family = new Set([String(root)])
  return () => {
    const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/ +/))
    // A set's loop also visits what is added on the way.
    for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid)
    return rows
      .filter(([pid, , state]) => family.has(pid) && state[0] !== 'Z')
      .map((row) => row.slice(3).join(' '))
  }
}
