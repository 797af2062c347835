/** Returns a function that makes each id unique, by adding `separator` and a number to one that is taken. */
export function uniqueIds(reserved: Iterable<string> = [], separator = ' '): (wanted: string) => string {
  const taken = new Set(reserved)
  return (wanted) => {
    let id = wanted
    for (let n = 2; taken.has(id); n++) id = `${wanted}${separator}${n}`
    taken.add(id)
    return id
  }
}
