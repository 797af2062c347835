/** Each id before those that it leads to. Ignores the pairs that close a cycle. */
export function topologicalOrder<Id extends string>(ids: Id[], pairs: { from: Id; to: Id }[]): Id[] {
  const leaving = Map.groupBy(pairs, ({ from }) => from)
  const seen = new Set<Id>()
  const finished: Id[] = []
  const visit = (id: Id): void => {
    if (seen.has(id)) return
    seen.add(id)
    for (const { to } of leaving.get(id) ?? []) visit(to)
    finished.push(id)
  }
  for (const id of ids) visit(id)
  return finished.toReversed()
}
